import { html } from "../../vendor/lit.js";

const toasts = Object.assign(document.createElement("div"), { className: "toasts", role: "status" });
document.body.append(toasts);

/** Says briefly that something was done, or for longer why it was not. @param {string | Error} news */
export function toast(news) {
  const failed = news instanceof Error;
  const line = Object.assign(document.createElement("p"), {
    className: failed ? "bad" : "",
    textContent: failed ? news.message : news,
  });
  toasts.replaceChildren(line);
  setTimeout(() => line.remove(), failed ? 12_000 : 3000);
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    toast(new Error("The browser does not allow copying here. Select the text instead."));
  }
}

/** @param {string} text */
export const copyable = (text) =>
  html`<div class="copyable">
    <pre>${text}</pre>
    <button type="button" class="small" @click=${() => copy(text)}>Copy</button>
  </div>`;
