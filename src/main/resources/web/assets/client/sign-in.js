/** @import { Proof } from "./types.js" */

/**
 * Opens Holdpoint's own sign-in page and hands it the token, which must never travel in a URL.
 * @param {string} url @param {Proof} proof
 * @returns {Window | null} Null if the browser blocked the window.
 */
export function openSignIn(url, proof) {
  const popup = open(url, "_blank", "popup,width=520,height=720");
  const { origin } = new URL(url);
  addEventListener("message", function handOver(event) {
    if (popup?.closed !== false) return removeEventListener("message", handOver);
    if (event.source !== popup || event.origin !== origin) return;
    if (event.data?.type === "holdpoint:sign-in-ready") {
      popup.postMessage({ type: "holdpoint:sign-in", token: proof.token }, origin);
    }
  });
  return popup;
}
