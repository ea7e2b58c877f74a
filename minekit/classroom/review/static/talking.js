// Talking to the server, and showing what it answers.
export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];

export function say(text, isError = false) {
  byId("message").textContent = text;
  byId("message").classList.toggle("error", isError);
}

// Without fields it only asks. A small change still arrives if the page is left meanwhile.
export async function send(action, fields) {
  const body = fields && new URLSearchParams(fields);
  const change = body && { method: "POST", body, keepalive: String(body).length < 60000 };
  const answer = await fetch(action + location.search, change).catch(() => null);
  if (!answer) throw new Error("minekit review is not running, so this was not done.");
  if (!answer.ok) throw Object.assign(new Error(await answer.text()), { status: answer.status });
  return answer;
}

// Jobs run one after another, in the order in which they were asked for.
export function queue() {
  let last = Promise.resolve();
  return (job) => (last = last.then(job).catch((error) => say(error.message, true)));
}

// Nothing may move while a button is held down, or its click would be lost.
let released = Promise.resolve();
addEventListener("pointerdown", (event) => {
  if (event.button || event.target.closest("select")) return; // a menu keeps the release
  released = new Promise((done) => {
    for (const name of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(name, () => setTimeout(done), { once: true });
    }
  });
});
export const stillness = () => released;
