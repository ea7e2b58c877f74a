// The student's files, one at a time, beside the evidence.
import { all, byId, say } from "./talking.js";

async function open(pane) {
  for (const each of all(".pane")) each.hidden = each !== pane;
  for (const tab of all("[data-pane]")) tab.setAttribute("aria-pressed", tab.dataset.pane === pane.id);
  const frame = pane.querySelector("iframe:not([src])");
  if (!frame) return;
  // Whatever its bytes are, it can reach only the browser's own reader of PDFs.
  const bytes = await (await fetch(frame.dataset.file)).arrayBuffer();
  frame.src = URL.createObjectURL(new Blob([bytes], { type: "application/pdf" })) + "#navpanes=0&view=FitH";
}

function showLine(line) {
  open(line.closest(".pane"));
  for (const old of all(".pointed")) old.classList.remove("pointed");
  line.classList.add("pointed");
  const side = line.closest(".side");
  side.scrollTop += line.getBoundingClientRect().top - side.getBoundingClientRect().top - side.clientHeight / 2;
  line.scrollIntoView({ block: "nearest" });
}

function mend(pane, line) {
  open(pane);
  pane.classList.add("editing");
  number();
  const editor = pane.querySelector("textarea");
  const end = editor.value.split("\n").slice(0, line).join("\n").length;
  editor.setSelectionRange(end, end);
  editor.focus({ preventScroll: true });
  pane.closest(".side").scrollTop = editor.offsetTop + (editor.offsetHeight * (line - 8)) / editor.rows;
}

// An editor is as tall as its text, so its numbers need not follow any scrolling.
function number() {
  for (const editor of all(".editing textarea")) {
    const lines = editor.value.split("\n");
    editor.rows = lines.length + 1;
    editor.previousElementSibling.textContent = lines.map((_, index) => index + 1).join("\n");
  }
}

function close(pane) {
  const editor = pane.querySelector("textarea");
  if (editor.value !== editor.defaultValue && !confirm("Throw away your edits of this file?")) return;
  editor.value = editor.defaultValue;
  pane.classList.remove("editing");
}

document.addEventListener("input", number);
document.addEventListener("click", (event) => {
  const tab = event.target.closest("[data-pane]");
  if (tab) open(byId(tab.dataset.pane)).catch((error) => say(error.message, true));
  const place = event.target.closest("a.place");
  if (place) {
    event.preventDefault();
    if (byId(place.hash.slice(1))) showLine(byId(place.hash.slice(1)));
  }
  if (event.target.matches("[data-close]")) close(event.target.closest(".pane"));
  const offer = event.target.closest("[data-mend]");
  if (offer) {
    const [, file, line] = offer.dataset.mend.split("-");
    mend(byId(`file-${file ?? 0}`), Number(line ?? 0));
  }
});
