// Typing to the student's program. All that it prints is shown as text.
import { byId, queue, say, send } from "./talking.js";

const inTurn = queue();
const screen = byId("screen");
const line = byId("line");
let game = null;

// The answer of a game that has been stopped meanwhile is nobody's.
async function ask(action, fields) {
  const own = game;
  if (!own) return null;
  const sign = setTimeout(() => (byId("running").hidden = game !== own), 300);
  try {
    const answer = await (await send(action, { game: own, ...fields })).json();
    return game === own ? answer : null;
  } catch (error) {
    if (game === own) throw error;
    return null;
  } finally {
    clearTimeout(sign);
    byId("running").hidden = true;
  }
}

function print(answer) {
  for (const step of answer.steps) {
    if (step.typed !== null) {
      screen.appendChild(document.createElement("b")).textContent = `${step.typed}\n`;
    }
    screen.append(step.text);
  }
  if (!answer.waits) screen.appendChild(document.createElement("b")).textContent = `\n(${answer.state})`;
  byId("mines").hidden = !answer.isKnown;
  byId("send").disabled = byId("eof").disabled = !answer.waits;
  screen.scrollTop = screen.scrollHeight;
}

function stop() {
  if (game) send("end", { game }).catch(() => {});
  game = null;
  byId("game").hidden = true;
  byId("about").textContent = "";
}

function begin(button) {
  stop();
  game = crypto.randomUUID();
  [screen.textContent, line.value, byId("game").hidden] = ["", "", false];
  byId("mines").replaceChildren();
  byId("game").closest(".side").scrollTop = 0;
  line.focus({ preventScroll: true });
  say("");
  inTurn(() => start(button));
}

async function start(button) {
  const answer = await ask("play", { check: button.dataset.play, ...("replay" in button.dataset && { replay: 1 }) });
  if (!answer) return;
  byId("about").textContent = `seed ${answer.seed}`;
  byId("mines").innerHTML = answer.mines; // which the server has drawn and escaped
  print(answer);
  if (!answer.last.length) return;
  line.value = answer.last[0] ?? "";
  if (answer.last[0] === null) byId("eof").focus({ preventScroll: true });
  say("Press Enter to make the last move.");
}

async function type(fields) {
  const answer = await ask("type", fields);
  if (answer) print(answer);
}

async function fillIn(name) {
  const answer = await ask("typed", { name });
  if (!answer) throw new Error("First start a game, and type it to the program.");
  byId(`told-${name}`).value = answer.text;
  line.focus();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches("[data-play]")) begin(button);
  if (button?.matches("[data-typed]")) inTurn(() => fillIn(button.dataset.typed));
  if (button?.id === "eof") inTurn(() => type({ eof: 1 }));
  if (button?.id === "stop") stop();
});
byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = line.value;
  line.value = "";
  say("");
  inTurn(() => type({ line: text }));
});
addEventListener("pagehide", stop);
setInterval(() => game && send("type", { game }).catch(() => {}), 20000);
