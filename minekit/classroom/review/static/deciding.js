// Each decision is saved at once, and the page stays where it is.
import * as fields from "./fields.js";
import { all, byId, queue, say, send } from "./talking.js";

const inTurn = queue();

async function saveField(id) {
  const html = await fields.save(id);
  if (!html) return;
  await fields.show(html);
  say("Saved.");
}

async function saveAll() {
  for (const field of fields.unsaved()) await saveField(field.id);
}

async function reload() {
  await fields.show(await (await send("student")).text());
}

async function followMarking(hasBegun) {
  let progress = await (await send("progress")).json();
  if (!progress.doing && !hasBegun) return;
  while (progress.doing) {
    byId("marking").hidden = false;
    byId("doing").textContent = progress.doing;
    await new Promise((wake) => setTimeout(wake, 300));
    progress = await (await send("progress")).json();
  }
  byId("marking").hidden = true;
  await inTurn(reload);
  say(progress.error ?? "Marked again.", Boolean(progress.error));
}

async function submit(form, data) {
  // The entry to take back is the last one now, which a field may just have made.
  if (data.has("entry")) data.set("entry", byId("undo").dataset.entry);
  const html = await (await send(new URL(form.action).pathname, data)).text();
  if (form.id === "tell") fields.forget(form.elements);
  if (form.matches(".mending")) return location.reload();
  await fields.show(html);
  say("Saved.");
  if (form.id === "tell") followMarking(true).catch((error) => say(error.message, true));
}

async function leaveFor(link) {
  await saveAll();
  const [stuck] = fields.unsaved();
  if (!stuck) return location.assign((byId(link.id) ?? link).href);
  stuck.focus();
  say("Put this field right first.", true);
}

document.addEventListener("input", (event) => {
  if (event.target.matches("[data-saved]")) fields.noteTyping(event.target);
});
document.addEventListener("focusout", (event) => {
  if (fields.isLeaving(event)) inTurn(() => saveField(event.target.id));
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input[data-field]")) inTurn(saveAll);
});
document.addEventListener("change", (event) => {
  if (event.target.id === "again" && event.target.value) {
    const comment = byId("comment");
    comment.value = [comment.value, event.target.value].filter(Boolean).join("\n");
    fields.noteTyping(comment);
  }
  if (event.target.matches("select")) inTurn(saveAll);
});
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  const data = new URLSearchParams(new FormData(form, event.submitter));
  inTurn(saveAll);
  inTurn(() => submit(form, data));
});
document.addEventListener("click", (event) => {
  const choice = event.target.closest("[data-about]");
  if (choice) {
    fields.choose(choice.dataset.about, choice.value === "mine");
    inTurn(saveAll);
    inTurn(reload);
  }
  const link = event.target.closest("nav a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  inTurn(() => leaveFor(link));
});
addEventListener("pagehide", () => fields.unsaved().forEach((field) => fields.save(field.id)));
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("focus", () => inTurn(reload)); // another tab or a terminal may have decided

fields.showDrafts();
inTurn(saveAll);
const target = all(".item").find((item) => `#${item.id}` === decodeURIComponent(location.hash));
target?.closest("details")?.setAttribute("open", "");
target?.scrollIntoView();
followMarking(false).catch((error) => say(error.message, true));
