// Each decision is saved at once, and the page stays where it is.
import { byId, queue, say, send, show } from "./talking.js";

const inTurn = queue();
const comment = byId("comment");
const draft = `comment${location.search}`; // it outlasts a reload, until it is saved
let saved = byId("rest").dataset.comment;
let pause = null;

function refresh(html) {
  show(html);
  if (comment.value === saved) comment.value = saved = byId("rest").dataset.comment;
}

async function save(action, fields) {
  const html = await (await send(action, fields)).text();
  if ("comment" in fields) saved = fields.comment;
  refresh(html);
  say("Saved.");
}

async function saveComment() {
  clearTimeout(pause);
  if (comment.value !== saved) {
    await save("decide", { comment: comment.value, seen: saved }).catch(async (error) => {
      await reload(); // so that the next try, made knowingly, replaces the other comment
      saved = byId("rest").dataset.comment;
      throw error;
    });
  }
  if (comment.value === saved) sessionStorage.removeItem(draft);
}

async function reload() {
  refresh(await (await send("student")).text());
}

async function followMarking() {
  let progress = await (await send("progress")).json();
  if (!progress.doing && byId("marking").hidden) return;
  byId("marking").hidden = false;
  while (progress.doing) {
    byId("doing").textContent = progress.doing;
    await new Promise((wake) => setTimeout(wake, 300));
    progress = await (await send("progress")).json();
  }
  await reload();
  byId("marking").hidden = true;
  say(progress.error ?? "Marked again.", Boolean(progress.error));
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  const fields = new URLSearchParams(new FormData(form, event.submitter));
  inTurn(async () => {
    await save(new URL(form.action).pathname, fields);
    if (form.id !== "tell") return;
    byId("marking").hidden = false;
    followMarking().catch((error) => say(error.message, true));
  });
});

document.addEventListener("change", (event) => {
  const field = event.target;
  if (field.form?.hasAttribute("data-at-once")) field.form.requestSubmit();
  if (field.id === "again" && field.value) {
    comment.value = [comment.value, field.value].filter(Boolean).join("\n");
    field.value = "";
    inTurn(saveComment);
  }
});

comment.addEventListener("input", () => {
  sessionStorage.setItem(draft, comment.value);
  clearTimeout(pause);
  pause = setTimeout(() => inTurn(saveComment), 400);
});
comment.addEventListener("blur", () => inTurn(saveComment));

// A link waits for what is still being saved, and stays if a comment could not be.
document.addEventListener("click", (event) => {
  const link = event.target.closest("nav a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  inTurn(() => comment.value === saved && location.assign(byId(link.id).href));
});
addEventListener("pagehide", () => {
  if (comment.value !== saved) send("decide", { comment: comment.value, seen: saved });
});
addEventListener("focus", () => inTurn(reload)); // another tab or a terminal may have decided

comment.value = sessionStorage.getItem(draft) ?? saved;
inTurn(saveComment);
const target = byId(decodeURIComponent(location.hash.slice(1)));
target?.closest("details")?.setAttribute("open", "");
target?.scrollIntoView();
if (byId("marking")) followMarking().catch((error) => say(error.message, true));
