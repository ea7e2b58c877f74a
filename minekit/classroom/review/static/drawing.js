// Every page shows the ledger as it is now. The browser keeps only what is being typed.
import { all, byId, queue, say, send } from "./talking.js";

export const inTurn = queue();
export const savedIn = (field) => field.dataset.saved ?? field.defaultValue;
export const unsaved = (selector = "[data-field], [data-watched]", within = document) =>
  all(selector, within).filter((field) => field.value !== savedIn(field));

let stamp = document.body.dataset.stamp;
let isPressed = false; // nothing may move while a button is held down, or its click would be lost

// The game, the focus and what is unsaved stay. The server leaves out the files if we have them.
export async function redraw() {
  const address = new URL(location.href);
  address.searchParams.set("files", byId("files")?.dataset.copy ?? "");
  const page = new DOMParser().parseFromString(await (await send(address.href)).text(), "text/html");
  while (isPressed) await new Promise((wake) => setTimeout(wake, 30));
  const { id, selectionStart, selectionEnd } = document.activeElement;
  const typed = unsaved().map((field) => [field.id, field.value, savedIn(field)]);
  for (const details of all("details[id][open]")) page.getElementById(details.id)?.setAttribute("open", "");
  for (const part of all("[data-swap]", page)) byId(part.id)?.replaceWith(part);
  for (const [name, value, saved] of typed.filter(([name]) => byId(name))) {
    [byId(name).value, byId(name).dataset.saved] = [value, saved];
    byId(name).closest(".pane")?.classList.add("editing");
  }
  byId(id)?.focus({ preventScroll: true });
  if (Number.isInteger(selectionStart)) byId(id)?.setSelectionRange(selectionStart, selectionEnd);
  stamp = page.body.dataset.stamp;
  document.dispatchEvent(new Event("input"));
}

// A terminal or another tab may have decided, or a marking may have gone on.
async function look() {
  const now = await (await send("stamp")).json();
  byId("marking").hidden = !now.doing;
  byId("doing").textContent = now.doing;
  if (now.error) say(now.error, true);
  if (now.stamp !== stamp) await redraw();
}

const lookSoon = () => document.hidden || inTurn(look);
setInterval(lookSoon, 1000);
for (const name of ["focus", "pageshow", "visibilitychange"]) addEventListener(name, lookSoon);
addEventListener("pointerdown", (event) => (isPressed = !event.button && !event.target.closest("select")));
for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, () => (isPressed = false));
addEventListener("beforeunload", (event) => unsaved().length && event.preventDefault());
