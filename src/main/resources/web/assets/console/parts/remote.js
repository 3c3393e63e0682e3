/** @import { Api, Options } from "../../client/api.js" */
/** @import { Visit } from "../types.js" */
import { failure } from "../../card/notes.js";
import { Problem } from "../../client/api.js";
import { pause } from "../../client/clock.js";
import { html, nothing } from "../../vendor/lit.js";

const REST_PER_READ = 20;
const LONGEST_REST = 60_000;

/** Something that a page has asked the server for. @template T */
export class Remote {
  /** @type {T | undefined} */
  value;
  /** @type {Problem | undefined} */
  problem;
  #visit;
  #read;
  #turn = 0;

  /** @param {Visit} visit @param {() => Promise<T>} read */
  constructor(visit, read) {
    this.#visit = visit;
    this.#read = read;
    queueMicrotask(this.reload);
  }

  reload = async () => {
    const turn = ++this.#turn;
    const [outcome] = await Promise.allSettled([this.#read()]);
    if (turn !== this.#turn) return;
    if (outcome.status === "fulfilled") this.value = outcome.value;
    this.problem = outcome.status === "rejected" ? Problem.of(outcome.reason) : undefined;
    this.#visit.redraw();
  };

  /** Reads again for as long as the page is shown, and less often if that was slow twice. @param {number} ms */
  every(ms, wanted = () => true) {
    const { signal } = this.#visit;
    const repeat = async () => {
      let rest = ms;
      let tookBefore = 0;
      for (await pause(rest, signal); !signal.aborted; await pause(rest, signal)) {
        const start = performance.now();
        if (!document.hidden && wanted()) await this.reload();
        const took = performance.now() - start;
        rest = Math.max(ms, Math.min(REST_PER_READ * Math.min(took, tookBefore), LONGEST_REST));
        tookBefore = took;
      }
    };
    void repeat();
    return this;
  }

  /** @param {(value: T) => unknown} draw */
  view(draw) {
    const waiting = this.problem ? nothing : html`<p class="loading" role="status">Loading…</p>`;
    return [failure(this.problem?.message), this.value === undefined ? waiting : draw(this.value)];
  }
}

const PAGE = 50;

/** @template T @typedef {{items: T[], more: boolean}} Portion */

/**
 * A list that grows a page at a time.
 * @template T
 * @extends {Remote<Portion<T>>}
 */
export class Listing extends Remote {
  #size;

  /** @param {Visit} visit @param {Api} api @param {string} path @param {string} name @param {Options["query"]} [query] */
  constructor(visit, api, path, name, query) {
    const size = { wanted: PAGE };
    super(visit, () => firstOf(api, path, name, size.wanted, query));
    this.#size = size;
  }

  /** @param {(items: T[]) => unknown} draw @param {unknown} whenEmpty */
  list(draw, whenEmpty) {
    const more = () => {
      this.#size.wanted += PAGE;
      return this.reload();
    };
    return this.view((page) => [
      page.items.length ? draw(page.items) : whenEmpty,
      page.more ? html`<button class="more" @click=${more}>Show more</button>` : nothing,
    ]);
  }
}

/** @param {Api} api @param {string} path @param {string} name */
export async function everything(api, path, name) {
  return (await firstOf(api, path, name, Infinity)).items;
}

/** @param {Api} api @param {string} path @param {string} name @param {number} count @param {Options["query"]} [query] */
async function firstOf(api, path, name, count, query) {
  const items = [];
  /** @type {string | undefined} */
  let cursor;
  do {
    const page = await api.json("GET", path, {
      query: { ...query, cursor, limit: Math.min(1000, count - items.length) },
    });
    items.push(...page[name]);
    cursor = page.next;
  } while (cursor && items.length < count);
  return { items, more: Boolean(cursor) };
}
