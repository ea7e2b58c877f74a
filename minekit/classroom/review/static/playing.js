// Typing to the student's program. All that it prints is shown as text.
import { byId, queue, say, send } from "./talking.js";

const inTurn = queue();
const screen = byId("screen");
const line = byId("line");
let game = null;
let typed = []; // since the teacher last said what their lines were

function print(answer) {
  for (const step of answer.steps) {
    if (step.typed !== null) {
      screen.appendChild(document.createElement("b")).textContent = `${step.typed}\n`;
    }
    screen.append(step.text);
  }
  if (!answer.waits) {
    screen.appendChild(document.createElement("b")).textContent = `\n(${answer.state})`;
    end();
  }
  for (const control of byId("typing").elements) control.disabled = !answer.waits;
  screen.scrollTop = screen.scrollHeight;
}

function end() {
  if (game) send("end", { game }).catch(() => {});
  game = null;
}

async function start(button) {
  end();
  say("Starting it\u2026");
  const fields = { check: button.dataset.play, ...("replay" in button.dataset && { replay: 1 }) };
  const answer = await (await send("play", fields)).json();
  [game, typed, screen.textContent, byId("game").hidden] = [answer.game, [], "", false];
  byId("about").textContent = `seed ${answer.seed}`;
  byId("mines").innerHTML = answer.mines; // which the server has drawn and escaped
  print(answer);
  line.value = answer.last[0] ?? "";
  byId(answer.last[0] === null ? "eof" : "line").focus({ preventScroll: true });
  if (answer.last.length) say("Press Enter to make the last move.");
  else say(answer.mines && "If it lays its mines at the first move, start as the evidence does.");
}

async function type(fields) {
  if (game) print(await (await send("type", { game, ...fields })).json());
}

async function fillIn(name) {
  const lines = typed.splice(0);
  if (!lines.length) throw new Error("First type it to the program, above.");
  const field = byId(`told-${name}`);
  if (name === "start") field.value = lines.join("|");
  else field.value = (await (await send("form", lines.map((each) => ["line", each]))).json()).form;
  line.focus();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches("[data-play]")) inTurn(() => start(button));
  if (button?.matches("[data-typed]")) inTurn(() => fillIn(button.dataset.typed));
  if (button?.id === "eof") inTurn(() => type({ eof: 1 }));
});
byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = line.value;
  line.value = "";
  typed.push(text);
  say("");
  inTurn(() => type({ line: text }));
});
addEventListener("pagehide", end);
setInterval(() => game && send("type", { game }).catch(() => {}), 20000);
