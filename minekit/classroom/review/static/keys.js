// A key presses the link or button that shows it. Escape leaves a field, so that keys work again.
// While a game is open, every key is the game's, and Escape closes it.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isTyping = event.target.matches("input, textarea, select");
  const hasAGame = document.getElementById("game")?.hidden === false;
  if (event.key === "Escape" && hasAGame && (!isTyping || event.target.id === "line")) {
    document.getElementById("stop").click();
  }
  if (event.key === "Escape" && isTyping) event.target.blur();
  if (isTyping || event.repeat) return;
  if (hasAGame) {
    if (event.key.trim().length === 1) document.getElementById("line").focus();
    return;
  }
  for (const control of document.querySelectorAll("[data-key]")) {
    if (control.dataset.key === event.key) {
      event.preventDefault();
      if (control.matches("input")) control.focus();
      else control.click();
    }
  }
});
