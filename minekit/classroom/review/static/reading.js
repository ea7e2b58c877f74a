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
  pane.querySelector(".source").hidden = true;
  pane.querySelector(".mending").hidden = false;
  const editor = pane.querySelector("textarea");
  const end = editor.value.split("\n").slice(0, line).join("\n").length;
  editor.setSelectionRange(end, end);
  editor.focus();
}

document.addEventListener("click", (event) => {
  const tab = event.target.closest("[data-pane]");
  if (tab) open(byId(tab.dataset.pane)).catch((error) => say(error.message, true));
  const place = event.target.closest("a.place");
  if (place) {
    event.preventDefault();
    if (byId(place.hash.slice(1))) showLine(byId(place.hash.slice(1)));
  }
  const offer = event.target.closest("[data-mend]");
  if (offer) {
    const [, file, line] = offer.dataset.mend.split("-");
    mend(byId(`file-${file ?? 0}`), Number(line ?? 0));
  }
});
