import type { Api } from "../client/api.js";
import type { Inbox } from "../client/inbox.js";
import type { Ending, Hints, JsonObject } from "../client/types.js";

export type Scope = "call" | "answer" | "manage";
export type Effect = "allow" | "ask" | "deny";

export interface Me {
  tenant: { id: string; name: string };
  name: string;
  scopes: Scope[];
  instance?: string;
  subject?: string;
  csrfToken: string;
}

/** What a page is given. It lives until the next navigation. */
export interface Visit {
  /** The API under /v1. */
  api: Api;
  /** The API under the current instance's /mcp. */
  mcp: Api;
  instance: string;
  /** The console's address of the current instance. */
  home: string;
  inbox: Inbox | undefined;
  /** The last part of the address, on a page about one thing. */
  id: string;
  query: Record<string, string | undefined>;
  can(scope: Scope): boolean;
  redraw(): void;
  instancesChanged(): Promise<void>;
  signal: AbortSignal;
}

export type Page = (visit: Visit) => () => unknown;

export interface Instance {
  id: string;
  title?: string;
  allowedOrigins: string[];
  createdAt: string;
}

export interface Key {
  id: string;
  name: string;
  scopes: Scope[];
  instance?: string;
  subject?: string;
  createdAt: string;
}

export interface Endpoint {
  name: string;
  url?: string;
  host: string;
  protocolVersion: string;
  toolProtocolVersions?: JsonObject;
  rerun: string;
  enable: string[];
  timeoutSeconds: number;
}

export interface Tool {
  name: string;
  description?: string;
  inputSchema?: JsonObject;
  annotations?: Hints;
  consent: Effect;
}

export interface Credential {
  id: string;
  subject?: string;
  type: "bearer" | "headers" | "oauth";
  headerNames?: string[];
  oauth?: { grant: string; issuer?: string; scopes: string[]; connected: boolean };
  updatedAt: string;
}

export interface Checkup {
  ok: boolean;
  reachable: boolean;
  protocolVersion?: string;
  serverInfo?: { name?: string; version?: string };
  signIn: "not_needed" | "accepted" | "required" | "rejected" | "unknown";
  signInUrl?: string;
  faults: { code: string; message: string }[];
}

export interface Approval {
  id: string;
  endpoint: string;
  tool: string;
  subject: string;
  conversation?: string;
  actor: string;
  createdAt: string;
}

export interface AuditEvent {
  id: string;
  type: string;
  at: string;
  actor: string;
  requestId?: string;
  detail?: JsonObject;
}

export type Bucket = { at: string } & Record<Ending | "open", number>;

export interface Stats {
  pending: number;
  buckets: Bucket[];
  answerSeconds: { count: number; p50: number; p95: number; histogram: { upTo: number; count: number }[] };
}

export interface Webhook {
  id: string;
  url: string;
  types?: string[];
  instance?: string;
  status: "active" | "disabled";
  retrying: number;
  dead: number;
}

export interface Delivery {
  event: AuditEvent;
  status: "retrying" | "dead";
  attempts: number;
  lastError?: string;
  nextAttemptAt?: string;
}
