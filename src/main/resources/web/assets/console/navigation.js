/** @param {string} address @param {{replace?: boolean}} [options] */
export function go(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Follows links within the console without loading the page again. @param {MouseEvent} event */
export function followLink(event) {
  const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
  const modified = event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (modified || !link?.href.startsWith(`${location.origin}/console`) || link.hash) return;
  event.preventDefault();
  go(link.href);
}

/** A query string without its empty values. @param {Record<string, unknown>} values */
export function search(values) {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

/** @param {string} instance */
export const homeOf = (instance) => `/console/instances/${instance}`;
