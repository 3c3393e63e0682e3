/** @import { Visit } from "../types.js" */
import { english } from "../../card/strings.js";
import { pause } from "../../client/clock.js";
import { openSignIn } from "../../client/sign-in.js";
import { html, nothing } from "../../vendor/lit.js";
import { toast } from "../parts/feedback.js";
import { button } from "../parts/layout.js";

/** Signs in to a remote server. Resolves when the window for that is closed. @param {Visit} visit @param {string} url */
export async function connect({ api, signal }, url) {
  const popup = openSignIn(url, api.proof);
  if (!popup) return toast(new Error(english.popupBlocked));
  while (!popup.closed && !signal.aborted) await pause(300, signal);
}

/** @param {Visit} visit @param {string | undefined} url @param {() => unknown} afterwards */
export const connectButton = (visit, url, afterwards) =>
  url
    ? html`<div class="actions">${button(english.connect, () => connect(visit, url).then(afterwards), "primary")}</div>`
    : nothing;
