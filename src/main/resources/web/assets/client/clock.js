let skew = 0;

/** The server's time, since deadlines are its own and a device's clock may be wrong. */
export const now = () => Date.now() + skew;

/** @param {Headers} headers */
export function setClock(headers) {
  const gap = Date.parse(headers.get("Date") ?? "") - Date.now();
  // The header has whole seconds, so a small gap says nothing.
  skew = Math.abs(gap) > 3000 ? gap : 0;
}

/** Resolves after `ms`, or as soon as the signal aborts. @param {number} ms @param {AbortSignal} signal */
export function pause(ms, signal) {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve(undefined);
    };
    const timer = setTimeout(end, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", end);
  });
}

/** @param {number} failures */
export const backOff = (failures) => Math.min(15_000, 250 * 2 ** failures) * (0.5 + Math.random() / 2);
