/** @import { Session } from "./session.js" */
/** @import { Instance, Me, Scope, Visit } from "./types.js" */
import { Api } from "../client/api.js";
import { Inbox } from "../client/inbox.js";
import { html } from "../vendor/lit.js";
import { keyed } from "../vendor/lit-html/directives/keyed.js";
import { go, homeOf } from "./navigation.js";
import { toast } from "./parts/feedback.js";
import { empty } from "./parts/layout.js";
import { everything } from "./parts/remote.js";
import { INSTANCE_SECTIONS, route } from "./routes.js";
import { sidebar } from "./sidebar.js";

const INBOX_PAGE = 50;

/** What a signed-in person sees: the page that the address names, within one instance. */
export class Workspace {
  /** @type {Instance[]} */
  instances = [];
  instance = "";
  /** @type {Inbox | undefined} */
  inbox;
  #open = new AbortController();
  #visit = new AbortController();
  /** @type {unknown} The page's elements are made anew when this changes. */
  #frame;
  /** @type {() => unknown} */
  #page = () => null;

  /** @param {Session} session @param {Me} me @param {() => void} redraw */
  constructor(session, me, redraw) {
    this.session = session;
    this.me = me;
    this.redraw = redraw;
    void this.#start();
  }

  /** @param {Scope} scope */
  can = (scope) => this.me.scopes.includes(scope);

  close() {
    this.#open.abort();
    this.#visit.abort();
    this.inbox?.stop();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  }

  view() {
    return html`<div class="shell">
      ${sidebar(this)}
      <main tabindex="-1">${keyed(this.#frame, this.#page())}</main>
    </div>`;
  }

  /** The first page of an instance that this person may see. @param {string} instance */
  landing(instance) {
    return homeOf(instance) + (INSTANCE_SECTIONS.find((section) => section.needs.some(this.can))?.path ?? "");
  }

  async #start() {
    await this.#readInstances().catch(toast);
    if (this.#open.signal.aborted) return;
    addEventListener("popstate", () => this.#show(), { signal: this.#open.signal });
    const wanted = sessionStorage.getItem("holdpoint.return");
    sessionStorage.removeItem("holdpoint.return");
    go(wanted ?? location.href, { replace: true });
  }

  async #readInstances() {
    this.instances = await everything(this.session.api, "/instances", "instances");
    const ids = this.instances.map(({ id }) => id);
    const last = this.instance || localStorage.getItem("holdpoint.instance");
    this.#enter(ids.find((id) => id === last) ?? ids[0] ?? "");
  }

  /** @param {string} instance */
  #enter(instance) {
    if (instance === this.instance || this.#open.signal.aborted) return;
    this.instance = instance;
    localStorage.setItem("holdpoint.instance", instance);
    this.inbox?.stop();
    this.inbox =
      instance && this.can("answer")
        ? new Inbox({ instance, proof: this.session, limit: INBOX_PAGE }).start()
        : undefined;
    this.inbox?.addEventListener("change", this.redraw);
  }

  #show() {
    if (/^\/console\/?$/.test(location.pathname)) {
      return go(this.instance ? this.landing(this.instance) : "/console/instances", { replace: true });
    }
    const { instance, section, id, page } = route(location.pathname);
    if (instance) this.#enter(instance);
    this.#visit.abort();
    this.#visit = new AbortController();
    // The inbox keeps its list, and how far that is scrolled, from one request to the next.
    this.#frame = page && section?.page === section?.detail ? page : this.#visit;
    if (!section || !page) {
      this.#page = () => empty("There is no such page", "Check the address, or choose a page from the menu.");
    } else if (!section.needs.some(this.can)) {
      this.#page = () =>
        empty("This page is closed to you", `Sign in with a key that has the scope ${section.needs.join(" or ")}.`);
    } else {
      this.#page = page(this.#visitOf(id));
    }
    document.title = `${section?.title ?? "Not found"} · Holdpoint`;
    this.redraw();
    scrollTo(0, 0);
    document.querySelector("main")?.focus({ preventScroll: true });
  }

  /** @param {string} id @returns {Visit} */
  #visitOf(id) {
    const { api } = this.session;
    return {
      api,
      mcp: new Api(`${api.base}/instances/${this.instance}/mcp`, this.session),
      instance: this.instance,
      home: homeOf(this.instance),
      inbox: this.inbox,
      id,
      query: Object.fromEntries(new URLSearchParams(location.search)),
      can: this.can,
      redraw: this.redraw,
      instancesChanged: () => this.#readInstances(),
      signal: this.#visit.signal,
    };
  }
}
