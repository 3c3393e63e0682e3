/** @import { Proof } from "../client/types.js" */
/** @import { Me } from "./types.js" */
import { Api, Problem } from "../client/api.js";

/** @type {Map<string | null, string>} */
const SSO_REFUSALS = new Map([
  ["no_grant", "You signed in, but none of your roles gives access here. Ask whoever manages this tenant."],
  ["sso_not_configured", "This tenant has no single sign-on. Check its id, or use an API key."],
]);

/**
 * The console's cookie session. The page never keeps an API key. Fires `change`.
 * @implements {Proof}
 */
export class Session extends EventTarget {
  /** @type {RequestCredentials} */
  credentials = "same-origin";
  /** @type {Me | undefined} */
  me;
  /** Why nobody is signed in, if that needs saying. */
  complaint = "";
  api = new Api(`${location.origin}/v1`, this);

  /** @returns {Promise<Record<string, string>>} */
  async headers() {
    return this.me ? { "X-CSRF-Token": this.me.csrfToken } : {};
  }

  async renew() {
    if (this.me) this.#become(undefined, "Your session has ended. Sign in again.");
    return false;
  }

  /** Takes a one-time link out of the address, or else finds the session that the cookie names. */
  async resume() {
    const fragment = new URLSearchParams(location.hash.slice(1));
    const link = fragment.get("link");
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
    if (link) await this.signIn({ link });
    if (link && this.me) return;
    const refusal = fragment.has("error")
      ? (SSO_REFUSALS.get(fragment.get("error")) ?? "Single sign-on did not succeed. Try again, or use an API key.")
      : this.complaint;
    try {
      this.#become(await this.api.json("GET", "/session"));
    } catch (error) {
      const { status, message } = Problem.of(error);
      this.#become(undefined, status === 401 ? refusal : message);
    }
  }

  /** @param {{apiKey: string} | {link: string}} body */
  async signIn(body) {
    try {
      this.#become(await this.api.json("POST", "/session", { body }));
    } catch (error) {
      this.#become(undefined, Problem.of(error).message);
    }
  }

  async signOut() {
    await this.api.json("DELETE", "/session");
    this.#become(undefined);
  }

  /** @param {Me | undefined} me */
  #become(me, complaint = "") {
    this.me = me;
    this.complaint = complaint;
    this.dispatchEvent(new Event("change"));
  }
}
