// @ts-check
// Makes this browser prove its subject before it goes to the authorization server. The link alone proves nothing.

const HAND_OVER_MILLIS = 2000;

const { step = "", origins = "" } = document.body.dataset;
const trustedOrigins = [location.origin, ...origins.split(" ")];
const message = /** @type {HTMLElement} */ (document.getElementById("message"));
const confirmation = /** @type {HTMLButtonElement} */ (document.getElementById("confirm"));
let handedOver = false;

if (step === "connected") {
  window.close();
} else if (step.startsWith("start")) {
  addEventListener("message", takeHandOver);
  window.opener?.postMessage({ type: "holdpoint:sign-in-ready" }, "*");
  setTimeout(() => show(proveAlone()), window.opener ? HAND_OVER_MILLIS : 0);
}

/**
 * A hostile page could open this one and hand over its own subject's token, to get the visitor's account.
 * @param {MessageEvent} event
 */
function takeHandOver(event) {
  if (handedOver || event.source !== window.opener || event.data?.type !== "holdpoint:sign-in") return;
  handedOver = true;
  if (trustedOrigins.includes(event.origin)) {
    show(proveHandedOver(event.data.token, event.origin));
  } else {
    message.textContent = `This window was opened by ${event.origin}, which may not connect accounts here.`;
  }
}

/**
 * The console hands over no token, since it has a session.
 * @param {unknown} token
 * @param {string} origin
 */
async function proveHandedOver(token, origin) {
  if (typeof token === "string") return depart({ Authorization: `Bearer ${token}` }, true);
  return depart((await sessionProof()) ?? {}, origin === location.origin);
}

/** Somebody followed the link. That is enough only for the subject's own session. */
async function proveAlone() {
  const proof = await sessionProof();
  if (handedOver) return;
  if (!proof) {
    message.textContent =
      "Open this from the page where you were asked, or sign in to the console first. " +
      "If somebody sent you this link, do not use it.";
  } else if (step === "start-shared") {
    message.textContent = "Every user of this agent will be able to act with the account that you connect.";
    confirmation.hidden = false;
    confirmation.onclick = () => show(depart(proof, true));
  } else {
    await depart(proof, false);
  }
}

/** @returns {Promise<Record<string, string> | undefined>} */
async function sessionProof() {
  const response = await fetch("../v1/session");
  const { csrfToken } = response.ok ? await response.json() : { csrfToken: undefined };
  return csrfToken ? { "X-CSRF-Token": csrfToken } : undefined;
}

/**
 * @param {Record<string, string>} proof
 * @param {boolean} onBehalf whether someone who is not the subject has chosen this sign-in
 */
async function depart(proof, onBehalf) {
  const response = await fetch(location.pathname, {
    method: "POST",
    headers: { ...proof, "Content-Type": "application/json" },
    body: JSON.stringify({ onBehalf }),
  });
  const answer = await response.json();
  if (!response.ok) {
    message.textContent = answer.detail;
    return;
  }
  // The authorization server's pages get no handle on the application's window.
  window.opener = null;
  location.replace(answer.authorizationUrl);
}

/** @param {Promise<void>} work */
function show(work) {
  work.catch(() => {
    message.textContent = "The service could not be reached. Reload this page to try again.";
  });
}
