/** @import { Field, JsonObject } from "../../client/types.js" */
import { failure } from "../../card/notes.js";
import { Problem } from "../../client/api.js";
import { html, nothing, render } from "../../vendor/lit.js";
import { copyable } from "./feedback.js";
import { Fields, onSubmit } from "./forms.js";

/**
 * @typedef {object} Prompt
 * @property {string} title
 * @property {unknown} [text]
 * @property {Field[]} [fields]
 * @property {string} action The label of the main button.
 * @property {boolean} [danger]
 * @property {(values: JsonObject) => Promise<unknown>} [run] The dialog stays open, with the reason, if this fails.
 */

/** @param {Prompt} prompt */
export function ask({ title, text, fields = [], action, danger, run }) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  const entered = new Fields(fields, `dialog${document.querySelectorAll("dialog").length}`);
  let busy = false;
  let complaint = "";

  /** @param {unknown} _ @param {HTMLFormElement} form */
  async function submit(_, form) {
    const values = entered.read(form);
    if (busy || !values) return draw();
    busy = true;
    complaint = "";
    draw();
    try {
      await run?.(trimmed(values));
      dialog.close();
    } catch (error) {
      complaint = Problem.of(error).message;
    }
    busy = false;
    draw();
  }

  function draw() {
    const view = html`<form class="stack" novalidate @submit=${onSubmit(submit)}>
      <h2>${title}</h2>
      ${text ? html`<div class="stack muted">${text}</div>` : nothing} ${entered.view()} ${failure(complaint)}
      <div class="actions end">
        ${run ? html`<button type="button" @click=${() => dialog.close()}>Cancel</button>` : nothing}
        <button class="primary ${danger ? "danger" : ""}" aria-disabled=${busy}>${action}</button>
      </div>
    </form>`;
    render(view, dialog);
  }

  dialog.ariaLabel = title;
  dialog.addEventListener("close", () => dialog.remove());
  draw();
  dialog.showModal();
}

/** Names and secrets are pasted, often with a stray space. @param {JsonObject} values @returns {JsonObject} */
const trimmed = (values) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, typeof value === "string" ? value.trim() : value]),
  );

/** @param {string} action Also the button's label. @param {string} what @param {string} text @param {() => Promise<unknown>} run */
export const confirm = (action, what, text, run) =>
  ask({ title: `${action} ${what}?`, text, action, danger: true, run });

/** @param {string} title @param {string} secret */
export const reveal = (title, secret) =>
  ask({
    title,
    text: html`<p>Copy it now. It is not shown again.</p>
      ${copyable(secret)}`,
    action: "Done",
  });
