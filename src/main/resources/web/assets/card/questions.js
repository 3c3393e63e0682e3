/** @import { Field, FieldError, InputRequest, JsonObject, Question } from "../client/types.js" */
/** @import { Strings } from "./strings.js" */
import { html, nothing } from "../vendor/lit.js";
import { fieldView } from "./fields.js";
import { holdsUnseen, jsonView } from "./json-view.js";
import { linkView } from "./link.js";
import { warning } from "./notes.js";
import { prose } from "./text.js";

/**
 * @param {Question} question @param {InputRequest} request @param {string} id
 * @param {FieldError[]} errors @param {Strings} strings
 */
export function questionView(question, request, id, errors, strings) {
  const fields = fieldsOf(question, request, strings).map((field, i) =>
    fieldView(field, `${id}-${i}`, errors.find((error) => error.field === field.name)?.message, strings),
  );
  const message = question.message ? html`<p class="message">${prose(question.message)}</p>` : nothing;
  return [message, subjectMatter(question, strings), fields];
}

/** @param {Question} question @param {Strings} strings */
function subjectMatter(question, strings) {
  switch (question.kind) {
    case "url":
      return linkView(question.url, strings);
    case "approval": {
      const { arguments: values = {}, description, annotations } = question;
      return [
        description ? html`<p class="help">${prose(description)}</p>` : nothing,
        Object.keys(values).length
          ? html`<div class="value">${jsonView(values)}</div>`
          : html`<p class="help">${strings.noArguments}</p>`,
        warning(annotations?.destructiveHint === true && strings.destructive),
        warning(holdsUnseen(values) && strings.hiddenCharacters),
      ];
    }
    case "sampling":
      return html`<div class="value">${jsonView(question.params ?? {})}</div>`;
    default:
      return nothing;
  }
}

/**
 * Whatever a person enters is a field, whichever kind of question wants it.
 * @param {Question} question @param {InputRequest} request @param {Strings} strings @returns {Field[]}
 */
export function fieldsOf(question, request, strings) {
  switch (question.kind) {
    case "form":
      return question.fields;
    case "sampling":
      return [{ name: "text", type: "text", title: strings.reply, required: true }];
    case "roots":
      return [{ name: "uris", type: "multiselect", title: strings.rootUris, required: false }];
    case "approval":
      return request.subject ? [rememberField(request, strings)] : [];
    default:
      return [];
  }
}

/** @param {InputRequest} request @param {Strings} strings @returns {Field} */
function rememberField({ conversation }, strings) {
  const options = /** @type {const} */ (["once", "conversation", "always"])
    .filter((value) => conversation || value !== "conversation")
    .map((value) => ({ value, title: strings[value] }));
  return { name: "remember", type: "select", title: strings.remember, required: true, default: "once", options };
}

/** The `values` of an accepted question. @param {Question} question @param {JsonObject} entered @returns {JsonObject | undefined} */
export function valuesOf(question, entered) {
  const { text = "" } = entered;
  switch (question.kind) {
    case "form":
      return entered;
    case "sampling":
      return { role: "assistant", model: "person", stopReason: "endTurn", content: { type: "text", text } };
    case "roots":
      return { roots: [entered.uris ?? []].flat().map((uri) => ({ uri })) };
    case "approval":
      return entered.remember && entered.remember !== "once" ? entered : undefined;
    default:
      return undefined;
  }
}
