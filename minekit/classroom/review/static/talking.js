// Talking to the server, and showing what it answers.
export const byId = (id) => document.getElementById(id);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export function say(text, isError = false) {
  byId("message").textContent = text;
  byId("message").classList.toggle("error", isError);
}

// Without fields it only asks.
export async function send(address, fields) {
  const change = fields && { method: "POST", body: new URLSearchParams(fields), keepalive: address === "end" };
  const answer = await fetch(address.includes("?") ? address : address + location.search, change).catch(() => null);
  if (!answer) throw new Error("minekit review is not running, so this was not done.");
  if (!answer.ok) throw Object.assign(new Error(await answer.text()), { status: answer.status });
  return answer;
}

// Jobs run one after another, in the order in which they were asked for.
export function queue() {
  let last = Promise.resolve();
  return (job) => (last = last.then(job).catch((error) => say(error.message, true)));
}
