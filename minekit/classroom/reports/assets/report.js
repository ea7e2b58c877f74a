// The panel of evidence. Without this script, the evidence follows the table.
document.documentElement.classList.add("scripted");
let opener = null;

function clearPanel() {
  for (const part of document.querySelectorAll(".open, .chosen")) part.classList.remove("open", "chosen");
  opener?.removeAttribute("aria-current");
}

function closePanel() {
  clearPanel();
  opener?.focus({ preventScroll: true });
  opener = null;
}

document.addEventListener("click", (event) => {
  if (event.target.closest(".close")) closePanel();
  if (event.target.closest(".print")) {
    document.documentElement.classList.add("alone");
    print();
  }
  const link = event.target.closest("main a:not([href='#by-check'])");
  if (!link) return;
  event.preventDefault();
  clearPanel();
  const target = document.getElementById(link.hash.slice(1));
  target.closest("article").classList.add("open");
  if (target.matches("section")) target.classList.add("chosen");
  document.querySelector("aside").scrollTop = 0;
  opener = link;
  opener.setAttribute("aria-current", "true");
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closePanel();
});
addEventListener("afterprint", () => document.documentElement.classList.remove("alone"));
addEventListener("beforeprint", () => document.querySelector("details")?.setAttribute("open", ""));
