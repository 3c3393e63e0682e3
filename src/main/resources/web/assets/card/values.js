/** @import { Field, FieldError, Json, JsonObject } from "../client/types.js" */
/** @import { Strings } from "./strings.js" */
import { ExactNumber, parseJson } from "../client/json.js";

class Unreadable extends Error {}

/**
 * Reads what `fieldView` drew under the ids `prefix-0`, `prefix-1`, and so on.
 * Bounds and patterns are left to the server, which alone decides them.
 * @param {ParentNode} form @param {Field[]} fields @param {string} prefix @param {Strings} strings
 * @returns {{values: JsonObject, errors: FieldError[]}}
 */
export function readValues(form, fields, prefix, strings) {
  const values = [];
  const errors = [];
  /** @type {HTMLInputElement[][]} */
  const controls = fields.map(() => []);
  for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(`[name^="${prefix}-"]`))) {
    controls[Number(control.name.slice(prefix.length + 1))]?.push(control);
  }
  for (const [i, field] of fields.entries()) {
    try {
      const value = read(field, controls[i] ?? [], strings);
      if (value !== undefined) values.push([field.name, value]);
      else if (field.required) throw new Unreadable(strings.required);
    } catch (error) {
      errors.push({ field: field.name, message: error instanceof Unreadable ? error.message : strings.notJson });
    }
  }
  return { values: Object.fromEntries(values), errors };
}

/** @param {Field} field @param {HTMLInputElement[]} controls @param {Strings} strings @returns {Json | undefined} */
function read(field, controls, strings) {
  // A field left out gets its default, so an emptied one has to be sent.
  const preset = field.default !== undefined;
  const chosen = controls
    .filter((control) => control.checked !== false && control.value)
    .map((control) => field.options?.[Number(control.value)]?.value ?? null);
  const [control] = controls;
  if (field.type === "multiselect") {
    const items = field.options ? chosen : (control?.value.match(/\S(.*\S)?/g) ?? []);
    return items.length || preset || field.required ? items : undefined;
  }
  if (field.type === "select" || !control) return chosen[0];
  if (field.type === "boolean")
    return preset || field.required || control.dataset.touched ? control.checked : undefined;

  const { value, validity } = control;
  if (validity.badInput) throw new Unreadable(control.type === "number" ? strings.notNumber : strings.notDate);
  if (preset && value === control.defaultValue) return field.default;
  if (!value) return preset && field.type === "string" && !field.format ? "" : undefined;
  if (field.type === "json") return parseJson(value.trim());
  if (field.type === "number" || field.type === "integer") return exact(value.trim(), strings);
  return control.type === "datetime-local" ? new Date(value).toISOString() : value;
}

/** People type `.5` and `007`, which JSON does not allow. @param {string} text @param {Strings} strings */
function exact(text, strings) {
  const digits = text.replace(/^(-?)0*(?=\d)/, "$1").replace(/^(-?)\./, "$10.");
  if (!/^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(digits)) throw new Unreadable(strings.notNumber);
  return new ExactNumber(digits);
}
