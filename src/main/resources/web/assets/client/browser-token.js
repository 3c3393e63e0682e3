/** @import { InboxOptions, Proof } from "./types.js" */

/** @implements {Proof} */
export class BrowserToken {
  /** @type {RequestCredentials} */
  credentials = "omit";
  /** @type {Promise<void> | undefined} */
  #fetching;

  /** @param {InboxOptions} options */
  constructor({ token, tokenProvider }) {
    this.token = token;
    this.provider = tokenProvider;
  }

  async headers() {
    if (!this.token) await this.#fetch();
    return { Authorization: `Bearer ${this.token?.trim()}` };
  }

  /** @param {Record<string, string>} refused */
  async renew(refused) {
    const current = async () => (await this.headers()).Authorization;
    if ((await current()) === refused.Authorization) await this.#fetch();
    return (await current()) !== refused.Authorization;
  }

  /** Requests that are refused together share one new token. */
  #fetch() {
    return (this.#fetching ??= Promise.resolve()
      .then(async () => void (this.token = (await this.provider?.()) ?? this.token))
      .finally(() => (this.#fetching = undefined)));
  }
}
