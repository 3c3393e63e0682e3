/** @import { Api, Problem } from "../../client/api.js" */
import { field } from "./forms.js";

/** @param {string} example */
export const nameField = (example) =>
  field("name", "Name", { required: true, description: `Lower-case letters, digits and hyphens, such as ${example}.` });

/**
 * PUT would replace what has the same name, which nobody who adds something expects.
 * @param {Api} api @param {string} collection @param {unknown} name @param {object} body
 */
export async function create(api, collection, name, body) {
  if (!/^[a-z0-9][a-z0-9-]{0,62}$/.test(String(name))) {
    throw new Error("A name has up to 63 lower-case letters, digits and hyphens, and does not start with a hyphen.");
  }
  const path = `${collection}/${name}`;
  const taken = await api.json("GET", path).catch((/** @type {Problem} */ problem) => {
    if (problem.status !== 404) throw problem;
  });
  if (taken) throw new Error("That name is taken. Choose another.");
  await api.json("PUT", path, { body });
}
