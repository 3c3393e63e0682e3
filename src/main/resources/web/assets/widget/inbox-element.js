/** @import { Strings } from "../card/strings.js" */
/** @import { Inbox } from "../client/inbox.js" */
/** @import { Entry, InboxOptions } from "../client/types.js" */
import "../card/card.js";
import { failure, icon, ICONS, warning } from "../card/notes.js";
import { english } from "../card/strings.js";
import { theme } from "../card/theme.js";
import { Component, css, html, nothing, repeat } from "../vendor/lit.js";
import { sharedInbox } from "./shared-inbox.js";

const PAGE = 20;

class InboxElement extends Component {
  /** @override */
  static properties = {
    instance: {},
    token: {},
    conversation: {},
    reference: {},
    baseUrl: { attribute: "base-url" },
    tokenProvider: { attribute: false },
    strings: { type: Object },
  };
  /** @override */
  static styles = [
    theme,
    css`
      :host(:not([hidden])) {
        display: grid;
        grid-template-columns: 100%;
        gap: 12px;
      }
      :host([theme="light"]) {
        color-scheme: light;
      }
      :host([theme="dark"]) {
        color-scheme: dark;
      }
      :host([theme="auto"]) {
        color-scheme: light dark;
      }
      .dismiss {
        padding: 6px;
      }
      .spoken {
        position: absolute;
        width: 1px;
        height: 1px;
        overflow: hidden;
        clip-path: inset(50%);
      }
    `,
  ];

  /** @type {Inbox | undefined} */
  #inbox;
  #following = new AbortController();
  /** @type {Map<string, string>} The last status that the page was told of, by request. */
  #told = new Map();
  #toldState = "";
  /** @type {Entry[]} What was last known. A new token or a move within the page must not cost what was typed. */
  #known = [];
  #dismissed = new Set();
  #shown = PAGE;

  constructor() {
    super();
    this.instance = this.token = this.conversation = this.reference = this.baseUrl = "";
    /** @type {InboxOptions["tokenProvider"]} */
    this.tokenProvider = undefined;
    /** @type {Partial<Strings>} */
    this.strings = {};
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    if (this.hasUpdated) this.#follow();
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#following.abort();
  }

  /** @override @param {Map<PropertyKey, unknown>} changed */
  willUpdate(changed) {
    if (["instance", "conversation", "baseUrl"].some((name) => changed.has(name))) this.#known = [];
    if ([...changed.keys()].some((name) => name !== "strings")) this.#follow();
    if (this.#inbox?.state !== "connecting") this.#known = [...(this.#inbox?.entries.values() ?? [])];
  }

  #follow() {
    const before = this.#following;
    const { signal } = (this.#following = new AbortController());
    const { instance, token, tokenProvider, conversation, reference, baseUrl } = this;
    const options = {
      instance,
      tokenProvider,
      token: token || undefined,
      conversation: conversation || undefined,
      baseUrl: baseUrl || undefined,
    };
    const ready = this.isConnected && instance && (token || tokenProvider);
    this.#inbox = ready ? sharedInbox(options, signal) : undefined;
    before.abort();
    this.#inbox?.addEventListener("change", () => this.requestUpdate(), { signal });
    // If this fails, so does the list, and that is reported.
    if (reference) this.#inbox?.recall(reference).catch(() => {});
    this.requestUpdate();
  }

  get #entries() {
    return this.#known
      .filter(({ request }) => !this.reference || request.reference === this.reference)
      .toSorted((a, b) => Date.parse(a.request.createdAt) - Date.parse(b.request.createdAt));
  }

  /** @override */
  view() {
    const strings = { ...english, ...this.strings };
    const entries = this.#entries.filter(
      ({ request }) => request.status === "pending" || !this.#dismissed.has(request.id),
    );
    const pending = entries.filter(({ request }) => request.status === "pending");
    const later = new Set(pending.slice(this.#shown));
    // Beside a tool call, a lost connection matters only while that call waits.
    const state = this.reference && !pending.length ? "live" : this.#inbox?.state;
    return html`
      <p class="spoken" role="status">
        ${pending.length ? strings.waiting.replace("{count}", String(pending.length)) : ""}
      </p>
      ${warning(state === "offline" && strings.offline)} ${failure(state === "refused" ? strings.refused : undefined)}
      ${repeat(
        entries.filter((entry) => !later.has(entry)),
        (entry) => entry.request.id,
        (entry) => this.#card(entry, strings),
      )}
      ${later.size ? html`<button @click=${() => this.#showMore()}>${strings.showMore.replace("{count}", String(Math.min(later.size, PAGE)))}</button>` : nothing}
    `;
  }

  /** @param {Entry} entry @param {Strings} strings */
  #card(entry, strings) {
    const dismiss = () => {
      this.#dismissed.add(entry.request.id);
      this.requestUpdate();
    };
    return html`<holdpoint-card exportparts="card" .inbox=${this.#inbox} .entry=${entry} .strings=${strings}>
      ${this.reference ? nothing : html`<button class="quiet dismiss" aria-label=${strings.dismiss} @click=${dismiss}>${icon(ICONS.cross)}</button>`}
    </holdpoint-card>`;
  }

  #showMore() {
    this.#shown += PAGE;
    this.requestUpdate();
  }

  /** @override */
  updated() {
    for (const { request } of this.#entries) {
      const before = this.#told.get(request.id);
      this.#told.set(request.id, request.status);
      if (request.status === before) continue;
      if (request.status === "pending") this.#tell("request", { request });
      else if (before) this.#tell("resolved", { request });
    }
    const { state, problem } = this.#inbox ?? {};
    if (!state || state === this.#toldState) return;
    this.#toldState = state;
    this.#tell("connection", { state, problem });
  }

  /** @param {string} name @param {object} detail */
  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(`holdpoint-${name}`, { detail, bubbles: true, composed: true }));
  }
}

customElements.define("holdpoint-inbox", InboxElement);
