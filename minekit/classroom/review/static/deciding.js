// Only a button or Enter writes. Each save names the values that it replaces, and has an id.
import { inTurn, redraw, savedIn, unsaved } from "./drawing.js";
import { byId, say, send } from "./talking.js";

const CHANGED_ELSEWHERE = 412;
let conflict = null; // the field, and what the ledger has in it

// A decision takes the unsaved fields along. Any other form takes only its own.
async function submit(action, data, form) {
  const fields = action === "decide" ? unsaved("[data-field]") : unsaved("[data-watched]", form);
  const sent = fields.map((field) => [field, field.value]);
  for (const field of fields) {
    data.append("field", field.dataset.name ?? field.id);
    data.append("text", field.value);
    data.append("seen", savedIn(field));
  }
  data.set("save", crypto.randomUUID());
  byId("conflict").hidden = true;
  try {
    const said = await (await send(action, data)).text();
    for (const [field, text] of sent) field.dataset.saved = text;
    await redraw();
    say(said);
  } catch (error) {
    await redraw();
    if (error.status !== CHANGED_ELSEWHERE) throw error;
    conflict = JSON.parse(error.message);
    byId("theirs").textContent = `${conflict.field} was changed elsewhere, to: ${conflict.now || "(nothing)"}`;
    byId("conflict").hidden = false;
    say("");
  }
}

const save = () => inTurn(() => submit("decide", new URLSearchParams()));

function choose(keepsMine) {
  const field = byId(conflict.field);
  field.dataset.saved = conflict.now;
  if (!keepsMine) field.value = conflict.now;
  save();
}

const BUTTONS = {
  save,
  mine: () => choose(true),
  other: () => choose(false),
  discard() {
    for (const field of unsaved("[data-field]")) field.value = savedIn(field);
    inTurn(redraw);
  },
  use() {
    byId("comment").value = [byId("comment").value, byId("again").value].filter(Boolean).join("\n");
    byId("comment").dispatchEvent(new Event("input", { bubbles: true }));
  },
};

document.addEventListener("input", () => {
  byId("unsaved").hidden = !unsaved("[data-field]").length;
});
document.addEventListener("keydown", (event) => {
  const isInALine = event.target.matches("input[data-field]") || event.ctrlKey || event.metaKey;
  if (event.key === "Enter" && event.target.matches("[data-field]") && isInALine) save();
});
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  const data = new URLSearchParams(new FormData(form, event.submitter));
  inTurn(() => submit(form.getAttribute("action"), data, form));
});
document.addEventListener("click", (event) => {
  const control = event.target.closest("button, nav a");
  if (control?.matches("button") && event.detail > 1) return event.preventDefault(); // a double click
  BUTTONS[control?.id]?.();
  if (!control?.href || !unsaved("[data-field]").length || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  save().then(() => unsaved("[data-field]").length || location.assign(control.href));
});

const target = byId(decodeURIComponent(location.hash.slice(1)));
target?.closest("details")?.setAttribute("open", "");
target?.scrollIntoView();
