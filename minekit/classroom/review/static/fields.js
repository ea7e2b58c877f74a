// Every field is saved in one way: when it is left, with what it held when the typing began.
// What could not be saved stays in the field, with the reason, and outlasts the page.
import { all, byId, say, send, stillness } from "./talking.js";

const CHANGED_ELSEWHERE = 412;
const store = `drafts ${new URLSearchParams(location.search).get("key")}`;
const drafts = JSON.parse(sessionStorage.getItem(store) ?? "{}"); // by id: text, seen, problem
let isRedrawing = false;

const keepDrafts = () => sessionStorage.setItem(store, JSON.stringify(drafts));
export const unsaved = () => all("[data-field]").filter((field) => drafts[field.id]);
export const isLeaving = (event) => !isRedrawing && event.target.matches("[data-field]");

export function noteTyping(field) {
  const seen = drafts[field.id]?.seen ?? field.dataset.saved;
  drafts[field.id] = { ...drafts[field.id], text: field.value, seen };
  keepDrafts();
}

// It gives the page as it is afterwards, if there was anything to save.
export async function save(id) {
  const draft = drafts[id];
  if (!draft || "theirs" in draft) return null;
  const { text, seen } = draft;
  try {
    const html = await (await send("save", { field: id, text, seen })).text();
    if (drafts[id]?.text === text) delete drafts[id];
    else if (drafts[id]) drafts[id] = { text: drafts[id].text, seen: text };
    return html;
  } catch (error) {
    if (error.status === CHANGED_ELSEWHERE) draft.theirs = error.message;
    else draft.problem = error.message;
    drafts[id] &&= { ...draft, text: drafts[id].text };
    say("");
    await stillness();
    showDrafts();
    return null;
  } finally {
    keepDrafts();
  }
}

export function choose(id, keepsMine) {
  if (keepsMine) drafts[id] = { text: drafts[id].text, seen: drafts[id].theirs };
  else delete drafts[id];
  keepDrafts();
}

// The parts that a decision changes. The game, the focus and what is being typed stay.
export async function show(html) {
  await stillness();
  const page = new DOMParser().parseFromString(html, "text/html");
  const { id, selectionStart, selectionEnd } = document.activeElement;
  for (const details of all("details[id][open]")) page.getElementById(details.id)?.setAttribute("open", "");
  isRedrawing = true;
  for (const part of all("[data-swap]")) {
    const fresh = page.getElementById(part.id);
    if (fresh) part.replaceWith(document.importNode(fresh, true));
  }
  showDrafts();
  byId(id)?.focus({ preventScroll: true });
  if (Number.isInteger(selectionStart)) byId(id)?.setSelectionRange(selectionStart, selectionEnd);
  isRedrawing = false;
}

export function showDrafts() {
  for (const note of all(".problem")) note.remove();
  for (const field of all("[data-saved]")) {
    if (drafts[field.id]?.text === field.dataset.saved) delete drafts[field.id];
    const draft = drafts[field.id];
    if (draft && field.value !== draft.text) field.value = draft.text;
    const hasProblem = Boolean(draft && ("theirs" in draft || draft.problem));
    field.setAttribute("aria-invalid", hasProblem);
    if (hasProblem) showProblem(field, draft);
  }
  keepDrafts();
}

function showProblem(field, draft) {
  const isConflict = "theirs" in draft;
  const note = byId(isConflict ? "conflict" : "refusal").content.firstElementChild.cloneNode(true);
  note.querySelector("span").textContent = isConflict ? draft.theirs || "(nothing)" : draft.problem;
  for (const button of note.querySelectorAll("button")) button.dataset.about = field.id;
  field.closest("details")?.setAttribute("open", "");
  (field.closest(".item") ?? field).after(note);
}

export function forget(fields) {
  for (const field of fields) delete drafts[field.id];
  keepDrafts();
}
