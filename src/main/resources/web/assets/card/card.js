/** @import { Inbox } from "../client/inbox.js" */
/** @import { Action, Answer, Entry, FieldError, InputRequest, Question } from "../client/types.js" */
import { Problem } from "../client/api.js";
import { Component, html, nothing } from "../vendor/lit.js";
import { acceptance, errorsOf } from "./answer.js";
import { cardStyles } from "./card-styles.js";
import "./countdown.js";
import { openLink } from "./link.js";
import { failure, icon, ICONS, warning } from "./notes.js";
import { fieldsOf, questionView } from "./questions.js";
import { receiptView } from "./receipt.js";
import { english } from "./strings.js";
import { literal, prose } from "./text.js";
import { theme } from "./theme.js";

/** One input request: its questions while it is pending, and then what became of it. */
export class Card extends Component {
  /** @override */
  static styles = [theme, cardStyles];
  /** @override */
  static properties = { entry: { attribute: false }, strings: { attribute: false } };

  /** @type {InputRequest | undefined} The request as last seen pending. */
  #asked;
  /** @type {FieldError[]} */
  #errors = [];
  /** @type {Problem | undefined} */
  #problem;
  #busy = false;

  constructor() {
    super();
    /** @type {Inbox | undefined} */
    this.inbox = undefined;
    /** @type {Entry | undefined} */
    this.entry = undefined;
    this.strings = english;
  }

  /** @override */
  view() {
    if (!this.entry) return nothing;
    const { request } = this.entry;
    const pending = request.status === "pending";
    // While the call runs, its request may be reopened, so the form stays, hidden, with what was typed.
    if (pending) this.#asked = request;
    else if (request.callStatus !== "working" && !this.#busy) this.#asked = this.#problem = undefined;
    return html`<article part="card">
      ${this.#asked ? this.#form(this.#asked, pending) : nothing}
      <div role="status">${receiptView(this.entry, this.strings)}</div>
    </article>`;
  }

  /** @param {InputRequest} request @param {boolean} pending */
  #form(request, pending) {
    const { strings } = this;
    const only = request.questions.length === 1 ? request.questions[0] : undefined;
    const rerun = request.needsRerun || this.#problem?.code === "rerun_confirmation_required";
    // The service's notice explains a re-run too, but only in English.
    const explained = request.notice && strings.rerun === english.rerun;
    const [label, accept] = this.#primary(request, only, rerun);
    return html`<form
      novalidate
      ?hidden=${!pending}
      aria-labelledby="title"
      @click=${ignoreDoubleClick}
      @submit=${(/** @type {Event} */ event) => {
        event.preventDefault();
        if (!this.#busy) accept();
      }}
    >
      <header>
        <span class="badge warn">${icon(ICONS.pause)}</span>
        <div id="title">
          <p><b>${strings[only?.kind ?? "several"]}</b> <code>${literal(request.tool)}</code></p>
          <p class="help">${request.endpoint} · ${prose(request.serverHost)}</p>
        </div>
        <holdpoint-countdown until=${request.expiresAt} label=${strings.timeLeft}></holdpoint-countdown>
      </header>
      ${request.questions.map((question, i) => this.#question(question, request, i))}
      <div class="notes" aria-live="polite">
        ${warning(rerun && !explained && strings.rerun)} ${warning(request.notice)} ${failure(this.#complaint(request))}
      </div>
      <footer>
        ${this.#problem?.url ? this.#button(strings.connect, () => this.#signIn(this.#problem?.url)) : nothing}
        <button class="primary" aria-disabled=${this.#busy}>${this.#busy ? strings.sending : label}</button>
        ${this.#button(strings.decline, () => this.#refuse("decline"))}
        ${this.#button(strings.cancel, () => this.#refuse("cancel"), "quiet")}
      </footer>
    </form>`;
  }

  /** @param {Question} question @param {InputRequest} request @param {number} i */
  #question(question, request, i) {
    const { strings } = this;
    const several = request.questions.length > 1;
    const linked = question.kind === "url" && (several || question.acceptOn === "finished");
    /** An error goes as soon as its field is edited. @param {Event & {target: HTMLInputElement}} event */
    const edited = ({ target }) => {
      const field = fieldsOf(question, request, strings).find((_, n) => target.name === `q${i}-${n}`);
      const left = this.#errors.filter((error) => !field || error.field !== `${question.key}.${field.name}`);
      if (left.length === this.#errors.length) return;
      this.#errors = left;
      this.#problem = undefined;
      this.requestUpdate();
    };
    return html`<section @input=${edited}>
      ${questionView(question, request, `q${i}`, errorsOf(this.#errors, question.key), strings)}
      ${linked ? this.#button(strings.openLink, () => openLink(question.url)) : nothing}
      ${question.kind === "approval" ? reasonView(strings.reason) : nothing}
      ${several ? html`<label class="choice"><input type="checkbox" id="skip${i}" />${strings.skip}</label>` : nothing}
    </section>`;
  }

  /** @param {string} label @param {() => unknown} act */
  #button(label, act, style = "") {
    return html`<button type="button" class=${style} aria-disabled=${this.#busy} @click=${() => this.#busy || act()}>
      ${label}
    </button>`;
  }

  /**
   * @param {InputRequest} request @param {Question | undefined} only @param {boolean} rerun
   * @returns {[label: string, accept: () => unknown]}
   */
  #primary(request, only, rerun) {
    const { strings } = this;
    const accept = () => this.#accept(request, rerun);
    if (rerun) return [strings.runAgain, accept];
    if (only?.kind === "approval") return [strings.approve, accept];
    if (only?.kind === "authorization") return [strings.connect, () => this.#signIn(only.url)];
    if (only?.kind !== "url") return [strings.submit, accept];
    if (only.acceptOn === "finished") return [strings.finished, accept];
    return [strings.openLink, () => [openLink(only.url), accept()]];
  }

  /** What went wrong, unless it is said elsewhere on the card. @param {InputRequest} request */
  #complaint(request) {
    const code = this.#problem?.code;
    if (code === "offline") return this.strings.unconfirmed;
    if (code === "rerun_confirmation_required" || (code === "not_delivered" && request.notice)) return undefined;
    if (!this.#errors.length) return this.#problem?.message;
    const drawn = request.questions.flatMap((q) => fieldsOf(q, request, this.strings).map((f) => `${q.key}.${f.name}`));
    return this.#errors.flatMap((error) => (drawn.includes(error.field) ? [] : [error.message])).join(" ");
  }

  /** @param {string | undefined} url */
  #signIn(url) {
    if (!url || !this.inbox) return;
    this.#problem = this.inbox.signIn(url) ? undefined : new Problem(0, { detail: this.strings.popupBlocked, url });
    this.requestUpdate();
  }

  /** @param {InputRequest} request @param {boolean} rerun */
  async #accept(request, rerun) {
    const form = /** @type {HTMLFormElement} */ (this.renderRoot.querySelector("form"));
    const { answer, errors } = acceptance(form, request, this.strings);
    this.#errors = errors;
    if (errors.length) await this.#settle();
    else await this.#send({ ...answer, rerun: rerun || undefined });
  }

  /** @param {Action} action */
  #refuse(action) {
    const reason = /** @type {HTMLInputElement | null} */ (this.renderRoot.querySelector("#reason"))?.value.trim();
    return this.#send({ action, reason: (action === "decline" && reason) || undefined });
  }

  /** @param {Answer} answer */
  async #send(answer) {
    const { id, questions } = /** @type {InputRequest} */ (this.#asked);
    this.#busy = true;
    this.#problem = undefined;
    this.#errors = [];
    this.requestUpdate();
    try {
      const detail = await this.inbox?.answer(id, answer);
      this.dispatchEvent(new CustomEvent("holdpoint-answered", { detail, bubbles: true, composed: true }));
    } catch (error) {
      this.#problem = Problem.of(error);
      const key = "answers" in answer ? "" : `${questions[0]?.key}.`;
      this.#errors = this.#problem.errors.map(({ field, message }) => ({ field: key + field, message }));
    }
    this.#busy = false;
    await this.#settle();
  }

  /** Takes the keyboard to the first fault, or to the receipt, unless the person has moved on. */
  async #settle() {
    const here = this.matches(":focus-within") || document.activeElement === document.body;
    this.requestUpdate();
    await this.updateComplete;
    const target = this.renderRoot.querySelector("[aria-invalid=true], .receipt");
    if (here && target instanceof HTMLElement) target.focus();
  }
}

/** `form=""` keeps Enter in this box from approving. @param {string} label */
const reasonView = (label) =>
  html`<details>
    <summary>${label}</summary>
    <input id="reason" form="" aria-label=${label} maxlength="500" />
  </details>`;

/** An answered card shrinks, so a second click would land on the next one. */
const ignoreDoubleClick = {
  capture: true,
  /** @param {MouseEvent} event */
  handleEvent(event) {
    if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    event.stopPropagation();
  },
};

customElements.define("holdpoint-card", Card);
