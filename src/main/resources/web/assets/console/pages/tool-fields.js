/** @import { Field, Json, JsonObject } from "../../client/types.js" */
import { isObject } from "../../client/json.js";

const SCALARS = /** @type {const} */ (["string", "number", "integer", "boolean"]);

/**
 * A tool's input may be any JSON Schema. What has no control of its own is typed as JSON.
 * @param {JsonObject} [schema] @returns {Field[]}
 */
export function toolFields({ properties, required } = {}) {
  return Object.entries(isObject(properties) ? properties : {}).map(([name, definition]) => {
    const property = withoutNull(isObject(definition) ? definition : {});
    const control = controlOf(property);
    const description = [text(property.description), control.type === "json" && "Write it as JSON."];
    return {
      name,
      title: text(property.title) ?? name,
      required: Array.isArray(required) && required.includes(name),
      description: description.filter(Boolean).join(" "),
      default: property.default ?? undefined,
      format: text(property.format),
      ...control,
    };
  });
}

/** @param {JsonObject} property @returns {Pick<Field, "type" | "options">} */
function controlOf({ type, enum: values, items }) {
  if (Array.isArray(values)) return { type: "select", options: values.map(option) };
  if (type === "array" && isObject(items)) {
    if (Array.isArray(items.enum)) return { type: "multiselect", options: items.enum.map(option) };
    if (items.type === "string") return { type: "multiselect" };
  }
  return { type: SCALARS.find((scalar) => scalar === type) ?? "json" };
}

/** SDKs spell an optional value as a choice between it and null. @param {JsonObject} property @returns {JsonObject} */
function withoutNull(property) {
  const types = [property.type ?? []].flat().filter((type) => type !== "null");
  const choices = [property.anyOf ?? []]
    .flat()
    .filter(isObject)
    .filter(({ type }) => type !== "null");
  return { ...(choices.length === 1 && choices[0]), ...property, ...(types.length === 1 && { type: types[0] }) };
}

/** @param {Json} value */
const option = (value) => ({ value, title: text(value) ?? JSON.stringify(value) });

/** @param {Json | undefined} value */
const text = (value) => (typeof value === "string" ? value : undefined);
