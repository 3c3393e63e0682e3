/** @import { Answer, FieldError, InputRequest, Reply } from "../client/types.js" */
/** @import { Strings } from "./strings.js" */
import { fieldsOf, valuesOf } from "./questions.js";
import { readValues } from "./values.js";

/**
 * The answer that accepts a request with what its form holds. Errors are named `key.field`.
 * @param {HTMLFormElement} form @param {InputRequest} request @param {Strings} strings
 * @returns {{answer: Answer, errors: FieldError[]}}
 */
export function acceptance(form, request, strings) {
  /** @type {FieldError[]} */
  const errors = [];
  /** @type {[string, Reply][]} */
  const replies = request.questions.map((question, i) => {
    if (form.querySelector(`#skip${i}:checked`)) return [question.key, { action: "decline" }];
    const read = readValues(form, fieldsOf(question, request, strings), `q${i}`, strings);
    errors.push(...read.errors.map(({ field, message }) => ({ field: `${question.key}.${field}`, message })));
    return [question.key, { action: "accept", values: valuesOf(question, read.values) }];
  });
  const only = replies.length === 1 && replies[0]?.[1];
  return { answer: only || { answers: Object.fromEntries(replies) }, errors };
}

/** @param {FieldError[]} errors @param {string} key */
export const errorsOf = (errors, key) =>
  errors.flatMap(({ field, message }) =>
    field.startsWith(`${key}.`) ? [{ field: field.slice(key.length + 1), message }] : [],
  );
