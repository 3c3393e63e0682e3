/** @import { Section } from "./routes.js" */
/** @import { Workspace } from "./workspace.js" */
import { icon } from "../card/notes.js";
import { html, nothing } from "../vendor/lit.js";
import { go, homeOf } from "./navigation.js";
import { toast } from "./parts/feedback.js";
import { onChange } from "./parts/forms.js";
import { INSTANCE_SECTIONS, route, TENANT_SECTIONS } from "./routes.js";

/** @param {Workspace} workspace */
export function sidebar(workspace) {
  const { me, instance, instances, inbox, session } = workspace;
  const current = route(location.pathname).section;
  const waiting = inbox?.requests.length
    ? html`<span class="count">${inbox.requests.length}${inbox.more ? "+" : ""}</span>`
    : nothing;

  /** @param {Section[]} sections @param {string} base */
  const links = (sections, base) =>
    sections
      .filter((section) => section.needs.some(workspace.can))
      .map(
        (section) =>
          html`<a href=${base + section.path} aria-current=${section === current ? "page" : nothing}>
            ${icon(section.icon)} ${section.title} ${section.path === "/requests" ? waiting : nothing}
          </a>`,
      );

  return html`<header class="sidebar">
    <a class="brand" href="/console"
      ><img src="/assets/console/logo.svg" alt="" width="26" height="26" /><span>Holdpoint</span></a
    >
    <select aria-label="Instance" ?hidden=${!instances.length} @change=${onChange((id) => go(workspace.landing(id)))}>
      ${instances.map(({ id, title }) => html`<option value=${id} .selected=${id === instance}>${title || id}</option>`)}
    </select>
    <nav aria-label="Console">
      ${instance ? links(INSTANCE_SECTIONS, homeOf(instance)) : nothing}
      ${workspace.can("manage") ? html`<p>Tenant</p>` : nothing} ${links(TENANT_SECTIONS, "/console")}
    </nav>
    <div class="account">
      <p><b>${me.tenant.name}</b><small>${me.name}</small></p>
      <button class="quiet" @click=${() => session.signOut().catch(toast)}>Sign out</button>
    </div>
  </header>`;
}
