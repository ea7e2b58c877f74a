// Talking to the server, and showing what it answers.
export const byId = (id) => document.getElementById(id);

export function say(text, isError = false) {
  byId("message").textContent = text;
  byId("message").classList.toggle("error", isError);
}

// Without fields it only asks. A change still arrives if the page is left meanwhile.
export async function send(action, fields) {
  const change = fields && { method: "POST", body: new URLSearchParams(fields), keepalive: true };
  const answer = await fetch(action + location.search, change).catch(() => null);
  if (!answer) throw new Error("minekit review is not running, so this was not done.");
  if (!answer.ok) throw new Error(await answer.text());
  return answer;
}

// Jobs run one after another, in the order in which they were asked for.
export function queue() {
  let last = Promise.resolve();
  return (job) => (last = last.then(job).catch((error) => say(error.message, true)));
}

// The parts that a decision changes. The game, the focus and a field being filled in stay.
export function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const focused = document.activeElement;
  const isBeingTyped = focused.matches("input") && focused.value !== focused.defaultValue;
  for (const details of document.querySelectorAll("details[id][open]")) {
    page.getElementById(details.id)?.setAttribute("open", "");
  }
  for (const part of document.querySelectorAll("[data-swap]")) update(part, page.getElementById(part.id));
  const again = byId(focused.id);
  if (again && again !== focused) {
    if (isBeingTyped) again.value = focused.value;
    again.focus({ preventScroll: true });
  }
}

// As little as possible is replaced, so that a click which has begun on a button still ends on it.
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const isAlike = old.nodeName === fresh.nodeName && old.id === fresh.id && old.attributes;
  if (!isAlike || old.matches("input, select")) return old.replaceWith(fresh.cloneNode(true));
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  if (old.childNodes.length !== fresh.childNodes.length) {
    return old.replaceChildren(...fresh.cloneNode(true).childNodes);
  }
  [...old.childNodes].forEach((child, index) => update(child, fresh.childNodes[index]));
}
