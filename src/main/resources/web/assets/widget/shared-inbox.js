/** @import { InboxOptions } from "../client/types.js" */
import { Inbox } from "../client/inbox.js";

/** @type {Set<{key: unknown[], inbox: Inbox, users: number}>} */
const shared = new Set();

/**
 * A chat may have an element beside every tool call, and a browser has few connections.
 * So elements with the same settings follow one inbox, until the last one's signal aborts.
 * @param {InboxOptions} options @param {AbortSignal} signal
 */
export function sharedInbox(options, signal) {
  const key = [options.baseUrl, options.instance, options.conversation, options.token, options.tokenProvider];
  const share = [...shared].find((other) => other.key.every((part, i) => part === key[i])) ?? {
    key,
    inbox: new Inbox(options).start(),
    users: 0,
  };
  shared.add(share);
  share.users++;
  signal.addEventListener("abort", () => {
    if (--share.users) return;
    share.inbox.stop();
    shared.delete(share);
  });
  return share.inbox;
}
