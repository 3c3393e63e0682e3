/** @typedef {{say: string, tool: string, arguments: object}} Prompt */
/** @typedef {Prompt & {reference: string, callId: string}} Turn */

/** What a model would turn each request into. @type {Prompt[]} */
const PROMPTS = [
  { say: "Refund my last order", tool: "refund", arguments: { order: "A-1001" } },
  { say: "Move my delivery", tool: "reschedule", arguments: { order: "A-1002" } },
  {
    say: "Cancel my subscription",
    tool: "cancel_subscription",
    arguments: { plan: "Coffee, monthly", refund: 12.5, immediately: true },
  },
];

/** Kept for the tab's life, to show that a reload loses no question. @type {Turn[]} */
const turns = JSON.parse(sessionStorage.getItem("turns") ?? "[]");

/** @param {string} path @param {object} [body] */
async function ask(path, body) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`The demo answered with status ${response.status}.`);
  return response.json();
}

// Every element gets this same function, so they all share one token and one connection.
const tokenProvider = async () => (await ask("/token")).token;

/** @param {string} parent @param {string} tag @param {object} properties */
function add(parent, tag, properties) {
  const element = Object.assign(document.createElement(tag), properties);
  document.getElementById(parent)?.append(element);
  return element;
}

/** @param {Turn} turn */
async function show({ say, reference, callId }) {
  add("transcript", "p", { className: "user", textContent: say });
  const widget = add("transcript", "holdpoint-inbox", { instance: "demo", reference, tokenProvider });
  const reply = add("transcript", "p", { className: "assistant" });
  widget.addEventListener("holdpoint-request", () =>
    requestAnimationFrame(() => widget.scrollIntoView({ block: "center" })),
  );

  let call;
  do call = await ask(`/await?${callId}`);
  while (call.status === "working" || call.status === "input_required");
  reply.textContent = call.result?.content[0].text ?? "I did not do that.";
}

/** @param {Prompt} prompt */
async function send(prompt) {
  const turn = { ...prompt, reference: crypto.randomUUID(), callId: "" };
  turn.callId = (await ask("/start", turn)).id;
  turns.push(turn);
  sessionStorage.setItem("turns", JSON.stringify(turns));
  await show(turn);
}

for (const prompt of PROMPTS) add("prompts", "button", { textContent: prompt.say, onclick: () => send(prompt) });
turns.forEach(show);
