/** @import { Strings } from "./strings.js" */
import { html } from "../vendor/lit.js";
import { warning } from "./notes.js";

/** The URL as the browser will read it, which is the one that counts. @param {string} text @param {Strings} strings */
export function linkView(text, strings) {
  const url = URL.parse(text);
  if (!url) return html`<p class="link">${text}</p>`;
  const { href, host, protocol } = url;
  const start = href.indexOf(`${host}/`);
  return [
    html`<p class="link">${href.slice(0, start)}<b>${host}</b>${href.slice(start + host.length)}</p>`,
    warning(/(^|\.)xn--/.test(host) && strings.punycode),
    warning(protocol === "http:" && strings.insecure),
  ];
}

/** @param {string} url */
export function openLink(url) {
  if (/^https?:$/.test(URL.parse(url)?.protocol ?? "")) open(url, "_blank", "noopener,noreferrer");
}
