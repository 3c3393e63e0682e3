/** @import { Session } from "./session.js" */
import { failure } from "../card/notes.js";
import { html } from "../vendor/lit.js";
import { onSubmit } from "./parts/forms.js";

/** @param {Session} session */
export function signInView(session) {
  const known = new URLSearchParams(location.search).get("tenant") ?? localStorage.getItem("holdpoint.tenant") ?? "";
  return html`<main class="gate">
    <section class="panel stack">
      <img src="/assets/console/logo.svg" alt="" width="40" height="40" />
      <div>
        <h1>Sign in to Holdpoint</h1>
        <p class="help">Use an API key, or open a one-time link.</p>
      </div>
      ${failure(session.complaint)}
      <form class="stack" @submit=${onSubmit(({ apiKey = "" }) => session.signIn({ apiKey }))}>
        <div class="field">
          <label for="key">API key</label>
          <input id="key" name="apiKey" type="password" autocomplete="current-password" required autofocus />
        </div>
        <button class="primary">Sign in</button>
      </form>
      <details class="ruled" ?open=${location.search.includes("tenant=")}>
        <summary>Use single sign-on</summary>
        <form class="stack" @submit=${onSubmit(({ tenant = "" }) => singleSignOn(tenant))}>
          <div class="field">
            <label for="tenant">Tenant id</label>
            <input
              id="tenant"
              name="tenant"
              value=${known}
              required
              pattern="\\s*[0-9a-fA-F\\-]{36}\\s*"
              title="The tenant's id, a UUID"
            />
          </div>
          <button>Continue with single sign-on</button>
        </form>
      </details>
    </section>
  </main>`;
}

/** @param {string} tenant */
function singleSignOn(tenant) {
  localStorage.setItem("holdpoint.tenant", tenant);
  // The provider sends everyone back to /console, and a deep link should not be lost on the way.
  sessionStorage.setItem("holdpoint.return", location.pathname);
  location.assign(`/sso/${encodeURIComponent(tenant)}/login`);
}
