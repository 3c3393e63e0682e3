/** @import { Field, FieldError, JsonObject } from "../../client/types.js" */
import { fieldView } from "../../card/fields.js";
import { english } from "../../card/strings.js";
import { readValues } from "../../card/values.js";

/** The same controls as on a card, for the console's own forms. */
export class Fields {
  /** @type {FieldError[]} */
  errors = [];

  /** @param {Field[]} fields @param {string} prefix Unique within the page. */
  constructor(fields, prefix) {
    this.fields = fields;
    this.prefix = prefix;
  }

  view() {
    return this.fields.map((field, i) =>
      fieldView(
        field,
        `${this.prefix}-${i}`,
        this.errors.find((error) => error.field === field.name)?.message,
        english,
      ),
    );
  }

  /** @param {ParentNode} form @returns {JsonObject | undefined} Nothing if a field is at fault. */
  read(form) {
    const { values, errors } = readValues(form, this.fields, this.prefix, english);
    this.errors = errors;
    return errors.length ? undefined : values;
  }
}

/** An optional line of text, unless `more` says otherwise. @param {string} name @param {string} title @param {Partial<Field>} [more] @returns {Field} */
export const field = (name, title, more) => ({ name, title, type: "string", required: false, ...more });

/** @param {Record<string, string>} titles By value. */
export const options = (titles) => Object.entries(titles).map(([value, title]) => ({ value, title }));

/** @param {(values: Record<string, string | undefined>, form: HTMLFormElement) => unknown} act */
export const onSubmit = (act) => (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
  event.preventDefault();
  return act(
    Object.fromEntries([...new FormData(event.target)].map(([name, value]) => [name, String(value).trim()])),
    event.target,
  );
};

/** @param {(value: string) => unknown} act */
export const onChange = (act) => (/** @type {Event & {target: HTMLInputElement}} */ event) => act(event.target.value);
