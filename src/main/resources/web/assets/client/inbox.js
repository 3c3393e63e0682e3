/** @import { Answer, Entry, InboxOptions, InputRequest } from "./types.js" */
import { Api, Problem } from "./api.js";
import { BrowserToken } from "./browser-token.js";
import { backOff, pause, setClock } from "./clock.js";
import { openSignIn } from "./sign-in.js";

const HOME = new URL("../..", import.meta.url).href;
const WAIT_SECONDS = 25;
const RESOLVED_KEPT = 200;
const READS_AT_ONCE = 4;

/** The headless client: follows an instance's input requests and answers them. Fires `change`. */
export class Inbox extends EventTarget {
  /** @type {Map<string, Entry>} */
  entries = new Map();
  /** @type {"connecting" | "live" | "offline" | "refused"} */
  state = "connecting";
  /** @type {Problem | undefined} */
  problem;
  /** Whether more requests are pending than `limit`. */
  more = false;
  #run = new AbortController();
  #poll = new AbortController();
  #etag = "";

  /** @param {InboxOptions} options */
  constructor(options) {
    super();
    const home = (options.baseUrl ?? HOME).replace(/\/$/, "");
    const path = `/v1/instances/${encodeURIComponent(options.instance)}/mcp/input-requests`;
    this.api = new Api(home + path, options.proof ?? new BrowserToken(options));
    this.conversation = options.conversation;
    this.limit = options.limit ?? 1000;
  }

  /** The pending requests, oldest first. */
  get requests() {
    return [...this.entries.values()].map((e) => e.request).filter((r) => r.status === "pending");
  }

  start() {
    this.stop();
    const { signal } = (this.#run = new AbortController());
    addEventListener("online", () => this.refresh(), { signal });
    document.addEventListener("visibilitychange", () => this.refresh(), { signal });
    void this.#follow(signal);
    return this;
  }

  stop() {
    this.#run.abort();
    this.refresh();
  }

  /** Reads the list again now, and drops a reply under way, which may be stale. */
  refresh() {
    this.#etag = "";
    this.#poll.abort();
  }

  /** Rejects with a Problem. @param {string} id @param {Answer} answer @returns {Promise<Entry>} */
  async answer(id, answer) {
    try {
      return this.#keep(await this.api.json("POST", `/${encodeURIComponent(id)}`, { body: answer }));
    } finally {
      this.refresh();
    }
  }

  /** For an authorization question, on a click. False if the browser blocked the window. @param {string} url */
  signIn(url) {
    return Boolean(openSignIn(url, this.api.proof));
  }

  /** Adds one request, pending or not. @param {string} id */
  async load(id) {
    const before = this.entries.get(id);
    return this.#adopt(await this.#get(id), before);
  }

  /** Adds the past requests of one tool call. @param {string} reference */
  async recall(reference) {
    const query = { status: "all", reference, conversation: this.conversation };
    const { requests } = await this.api.json("GET", "", { query });
    for (const request of requests) this.#adopt(request);
  }

  /** @param {string} id @param {AbortSignal} [signal] @returns {Promise<InputRequest>} */
  #get(id, signal) {
    return this.api.json("GET", `/${encodeURIComponent(id)}`, { signal });
  }

  /**
   * Keeps what was read beside the list, unless an answer or the list has overtaken it.
   * @param {InputRequest} request @param {Entry} [before] Its entry when the read began.
   */
  #adopt(request, before) {
    const entry = this.entries.get(request.id);
    if (entry && entry !== before) return entry;
    // It may have been answered since, and a list that never had it would not change to say so.
    if (request.status === "pending" && entry?.request.status !== "pending") this.refresh();
    return this.#keep({ request });
  }

  /** @param {AbortSignal} run */
  async #follow(run) {
    for (let failures = 0; !run.aborted;) {
      const { signal } = (this.#poll = new AbortController());
      try {
        await this.#read(signal);
        failures = 0;
        // A browser has six connections to a host for all its tabs, so a hidden tab holds none.
        if (document.hidden) await pause(10_000, signal);
      } catch (error) {
        if (signal.aborted) continue;
        const problem = Problem.of(error);
        this.#etag = "";
        this.#report(problem.passing ? "offline" : "refused", problem);
        await pause(problem.passing ? backOff(++failures) : 60_000, signal);
      }
    }
  }

  /** @param {AbortSignal} signal */
  async #read(signal) {
    const query = { conversation: this.conversation, limit: this.limit, wait: this.#wait() };
    const headers = this.#etag ? { "If-None-Match": this.#etag } : undefined;
    const reply = await this.api.exchange("GET", "", { query, headers, signal });
    signal.throwIfAborted();
    setClock(reply.headers);
    /** @type {InputRequest[]} */
    const listed = reply.body?.requests ?? [];
    const ids = new Set(listed.map((request) => request.id));
    const gone = reply.body ? this.requests.filter((request) => !ids.has(request.id)) : [];
    this.#etag = reply.headers.get("ETag") ?? this.#etag;
    if (reply.body) this.more = Boolean(reply.body.next);
    for (const request of listed) this.entries.set(request.id, { request });
    this.#report("live");
    const unsettled = [...gone, ...this.#running()];
    while (unsettled.length)
      await Promise.all(unsettled.splice(0, READS_AT_ONCE).map((r) => this.#reread(r.id, signal)));
  }

  /** @param {string} id @param {AbortSignal} signal */
  async #reread(id, signal) {
    try {
      this.#keep({ request: await this.#get(id, signal) });
    } catch (error) {
      if (Problem.of(error).status !== 404) throw error;
      this.entries.delete(id);
      this.#report(this.state, this.problem);
    }
  }

  /** The list does not announce the end of a call, so a running one is looked at every two seconds. */
  #wait() {
    if (document.hidden) return 0;
    return this.#running().length ? 2 : WAIT_SECONDS;
  }

  #running() {
    const requests = [...this.entries.values()].map((entry) => entry.request);
    return requests.filter((r) => r.status !== "pending" && r.callStatus === "working").slice(-5);
  }

  /** @param {Entry} entry */
  #keep({ request, call = this.entries.get(request.id)?.call }) {
    const entry = { request, call: call?.status === request.callStatus ? call : undefined };
    this.entries.set(request.id, entry);
    const resolved = [...this.entries.values()].filter((e) => e.request.status !== "pending");
    for (const old of resolved.slice(0, -RESOLVED_KEPT)) this.entries.delete(old.request.id);
    this.#report(this.state, this.problem);
    return entry;
  }

  /** @param {Inbox["state"]} state @param {Problem} [problem] */
  #report(state, problem) {
    this.state = state;
    this.problem = problem;
    this.dispatchEvent(new Event("change"));
  }
}
