/** @import { FieldError, Proof } from "./types.js" */
import { parseJson } from "./json.js";

/** An RFC 9457 problem, or status 0 when no answer came. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string, errors?: FieldError[], url?: string}} body
   */
  constructor(status, { code = "unavailable", detail, errors = [], url }) {
    super(detail ?? `The server answered with status ${status}. Try again.`);
    this.status = status;
    this.code = code;
    this.errors = errors;
    this.url = url;
  }

  /** @param {unknown} error */
  static of(error) {
    if (error instanceof Problem) return error;
    const detail = error instanceof Error ? error.message : String(error);
    return new Problem(0, { code: "client_error", detail });
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/**
 * @typedef {object} Options
 * @property {Record<string, string | number | undefined>} [query] Empty values are left out.
 * @property {unknown} [body]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 */

/** The longest wait is 60 s. A connection that is silent for longer has died unnoticed. */
const PATIENCE = 70_000;

export class Api {
  /** @param {string} base @param {Proof} proof */
  constructor(base, proof) {
    this.base = base;
    this.proof = proof;
  }

  /** @param {string} method @param {string} path @param {Options} [options] */
  async json(method, path, options) {
    return (await this.exchange(method, path, options)).body;
  }

  /** @param {string} method @param {string} path @param {Options} [options] */
  async exchange(method, path, options = {}) {
    const proof = await this.proof.headers();
    let reply = await this.#send(method, path, options, proof);
    if (reply.status === 401 && (await this.proof.renew(proof))) {
      reply = await this.#send(method, path, options, await this.proof.headers());
    }
    if (reply.status >= 400) throw new Problem(reply.status, reply.body ?? {});
    return reply;
  }

  /**
   * @param {string} method @param {string} path @param {Options} options
   * @param {Record<string, string>} proof
   */
  async #send(method, path, { query = {}, body, headers, signal }, proof) {
    const url = new URL(this.base + path);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined && value !== "") url.searchParams.set(name, String(value));
    }
    const request = new Request(url, {
      method,
      body: JSON.stringify(body),
      headers: { ...proof, ...headers, ...(body ? { "Content-Type": "application/json" } : {}) },
      credentials: this.proof.credentials,
      cache: "no-store",
      signal: AbortSignal.any([AbortSignal.timeout(PATIENCE), ...(signal ? [signal] : [])]),
    });
    const response = await fetch(request).catch(unreachable);
    const text = await response.text().catch(unreachable);
    const json = text && response.headers.get("Content-Type")?.includes("json");
    return { status: response.status, headers: response.headers, body: json ? parseJson(text) : null };
  }
}

/** @returns {never} */
function unreachable() {
  throw new Problem(0, { code: "offline", detail: "Holdpoint cannot be reached. Check the connection." });
}
