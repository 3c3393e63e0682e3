/** @import { Field, Json } from "../client/types.js" */
/** @import { Strings } from "./strings.js" */
import { html, nothing } from "../vendor/lit.js";
import { prose } from "./text.js";

/** @type {Record<string, string | undefined>} */
const INPUT_TYPES = { email: "email", uri: "url", date: "date", "date-time": "datetime-local" };

/**
 * The controls own what is typed, and are named by `id`, never by a server's text.
 * @param {Field} field @param {string} id @param {string | undefined} error @param {Strings} strings
 */
export function fieldView(field, id, error, strings) {
  const optional = !field.required && field.type !== "boolean";
  const hints = [field.type === "multiselect" && !field.options && strings.oneEachLine, optional && strings.optional];
  const label = html`${prose(field.title)} <small>${hints.filter(Boolean).join(", ")}</small>`;
  const help = html`<div id="${id}-help">
    ${field.description ? html`<p class="help">${prose(field.description)}</p>` : nothing}
    ${error ? html`<p class="error">${prose(error)}</p>` : nothing}
  </div>`;
  const state = { field, id, invalid: Boolean(error) };

  if (field.type === "boolean") {
    return html`<div class="field">${choice(state, "checkbox", "", label, field.default === true)}${help}</div>`;
  }
  const options = field.options ?? [];
  const radios = field.type === "select" && field.required && field.default === undefined && options.length <= 4;
  if (radios || (field.type === "multiselect" && field.options)) {
    const isDefault = defaultsOf(field);
    const choices = options.map(({ value, title }, i) =>
      choice(state, radios ? "radio" : "checkbox", String(i), prose(title), isDefault(value)),
    );
    return html`<fieldset class="field">
      <legend>${label}</legend>
      ${choices}${help}
    </fieldset>`;
  }
  const control = field.type === "select" ? menu(state, strings) : box(state);
  return html`<div class="field"><label for=${id}>${label}</label>${control}${help}</div>`;
}

/** @typedef {{field: Field, id: string, invalid: boolean}} State */

/** @param {State} state @param {string} type @param {string} value @param {unknown} label @param {boolean} on */
function choice({ id, invalid }, type, value, label, on) {
  return html`<label class="choice">
    <input
      type=${type}
      name=${id}
      value=${value}
      ?checked=${on}
      aria-invalid=${invalid}
      aria-describedby="${id}-help"
      @change=${touch}
    />
    <span>${label}</span>
  </label>`;
}

/** @param {Event & {target: HTMLElement}} event */
const touch = ({ target }) => (target.dataset.touched = "true");

/** @param {State} state @param {Strings} strings */
function menu({ field, id, invalid }, strings) {
  const isDefault = defaultsOf(field);
  return html`<select
    id=${id}
    name=${id}
    ?required=${field.required}
    aria-invalid=${invalid}
    aria-describedby="${id}-help"
  >
    ${field.default === undefined ? html`<option value="">${strings.choose}</option>` : nothing}
    ${field.options?.map(({ value, title }, i) => html`<option value=${i} ?selected=${isDefault(value)}>${title}</option>`)}
  </select>`;
}

/** @param {State} state */
function box({ field, id, invalid }) {
  const text = defaultText(field);
  const long =
    ["text", "json", "multiselect"].includes(field.type) || Number(field.maxLength) > 200 || text.includes("\n");
  if (long && !field.sensitive && !field.format) {
    return html`<textarea
      id=${id}
      name=${id}
      class=${field.type}
      rows="3"
      .defaultValue=${text}
      ?required=${field.required}
      aria-invalid=${invalid}
      aria-describedby="${id}-help"
    ></textarea>`;
  }
  const numeric = field.type === "number" || field.type === "integer";
  const type = numeric ? "number" : (INPUT_TYPES[field.format ?? ""] ?? "text");
  return html`<input
    id=${id}
    name=${id}
    type=${field.sensitive ? "password" : type}
    value=${text}
    min=${field.minimum?.toString() ?? nothing}
    max=${field.maximum?.toString() ?? nothing}
    step=${field.type === "number" ? "any" : nothing}
    autocomplete=${field.sensitive ? "one-time-code" : "off"}
    ?required=${field.required}
    aria-invalid=${invalid}
    aria-describedby="${id}-help"
  />`;
}

/** @param {Field} field @returns {(value: Json) => boolean} */
function defaultsOf(field) {
  const defaults = new Set([field.default].flat().map((value) => JSON.stringify(value)));
  return (value) => defaults.has(JSON.stringify(value));
}

/** @param {Field} field */
function defaultText({ type, format, default: value }) {
  if (value === undefined) return "";
  if (type === "multiselect" && Array.isArray(value)) return value.join("\n");
  if (type === "json" || typeof value !== "string") return JSON.stringify(value, null, 2);
  if (format !== "date-time") return value;
  const date = new Date(value);
  return new Date(+date - date.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 16) ?? "";
}
