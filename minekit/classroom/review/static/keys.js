// A key presses the link or button that shows it. Escape leaves a field, so that keys work again.
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, textarea, select");
  if (event.key === "Escape" && isTyping) event.target.blur();
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  for (const control of document.querySelectorAll("[data-key]")) {
    if (control.dataset.key === event.key) {
      event.preventDefault();
      control.click();
    }
  }
});
