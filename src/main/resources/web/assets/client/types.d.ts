import type { ExactNumber } from "./json.js";

export type Numeric = number | ExactNumber;
export type Json = null | boolean | string | Numeric | Json[] | { [key: string]: Json };
export type JsonObject = { [key: string]: Json };

export interface Field {
  name: string;
  /** `text` and `json` never come from a server: we make such fields ourselves. */
  type: "string" | "number" | "integer" | "boolean" | "select" | "multiselect" | "text" | "json";
  title: string;
  required: boolean;
  description?: string;
  default?: Json;
  format?: string;
  minimum?: Numeric;
  maximum?: Numeric;
  maxLength?: Numeric;
  options?: { value: Json; title: string }[];
  sensitive?: boolean;
}

export interface FieldError {
  field: string;
  message: string;
}

export interface Hints {
  title?: string;
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
}

export type Question = { key: string; message?: string } & (
  | { kind: "form"; fields: Field[] }
  | { kind: "url"; url: string; acceptOn: "opened" | "finished" }
  | { kind: "approval"; arguments?: JsonObject; description?: string; annotations?: Hints }
  | { kind: "authorization"; url: string }
  | { kind: "sampling" | "roots"; params?: JsonObject }
);

export type Ending = "completed" | "denied" | "cancelled" | "expired" | "failed" | "outcome_unknown";
export type CallStatus = "working" | "input_required" | Ending;

interface Origin {
  endpoint: string;
  tool: string;
  subject?: string;
  conversation?: string;
  reference?: string;
  traceId?: string;
  notice?: string;
  createdAt: string;
}

export interface InputRequest extends Origin {
  id: string;
  callId: string;
  status: "pending" | "accepted" | "declined" | "cancelled" | "expired" | "withdrawn";
  callStatus: CallStatus;
  round: number;
  needsRerun: boolean;
  serverHost: string;
  expiresAt: string;
  resolvedAt?: string;
  questions: Question[];
}

export interface Call extends Origin {
  id: string;
  version: number;
  status: CallStatus;
  updatedAt: string;
  inputRequest?: InputRequest;
  progress?: { progress: Numeric; total?: Numeric; message?: string };
  logs?: Json[];
  result?: JsonObject;
  error?: { code: string; message: string; remote?: Json };
}

export type Action = "accept" | "decline" | "cancel";

export interface Reply {
  action: Action;
  values?: JsonObject;
  reason?: string;
}

export type Answer = (Reply | { answers: Record<string, Reply> }) & { rerun?: boolean };

/** A request, with its call if this client gave the answer. */
export interface Entry {
  request: InputRequest;
  call?: Call;
}

/** How requests prove who sends them. */
export interface Proof {
  credentials: RequestCredentials;
  headers(): Promise<Record<string, string>>;
  /** Called on a 401 with the headers that were refused. True if a second try is worthwhile. */
  renew(refused: Record<string, string>): Promise<boolean>;
  /** What our sign-in page is handed. */
  token?: string;
}

export interface InboxOptions {
  instance: string;
  token?: string;
  tokenProvider?: () => string | Promise<string>;
  conversation?: string;
  /** By default, where this script came from. */
  baseUrl?: string;
  limit?: number;
  /** In place of a token. The console passes its session. */
  proof?: Proof;
}

declare global {
  interface JSON {
    rawJSON(source: string): unknown;
  }
}
