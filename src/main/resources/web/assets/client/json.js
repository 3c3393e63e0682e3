/** @import { JsonObject } from "./types.js" */

/** A JSON number whose digits a JavaScript number would change. */
export class ExactNumber {
  /** @param {string} digits */
  constructor(digits) {
    this.digits = digits;
  }

  toString() {
    return this.digits;
  }

  valueOf() {
    return Number(this.digits);
  }

  toJSON() {
    return JSON.rawJSON(this.digits);
  }
}

/** @param {string} text */
export function parseJson(text) {
  return JSON.parse(text, keepDigits);
}

/** @param {string} _key @param {unknown} value @param {{source: string}} [context] */
function keepDigits(_key, value, context) {
  if (typeof value !== "number") return value;
  if (!context) throw new Error("This browser cannot show numbers exactly. Please update it.");
  return String(value) === context.source ? value : new ExactNumber(context.source);
}

/** @param {unknown} value @returns {value is JsonObject} */
export function isObject(value) {
  return value instanceof Object && !Array.isArray(value) && !(value instanceof ExactNumber);
}
