/** @import { Page, Scope } from "./types.js" */
import { approvalsPage } from "./pages/approvals.js";
import { callPage } from "./pages/call.js";
import { callsPage } from "./pages/calls.js";
import { endpointPage } from "./pages/endpoint.js";
import { endpointsPage } from "./pages/endpoints.js";
import { inboxPage } from "./pages/inbox.js";
import { instancesPage } from "./pages/instances.js";
import { keysPage } from "./pages/keys.js";
import { overviewPage } from "./pages/overview.js";
import { tryPage } from "./pages/try.js";
import { webhookPage } from "./pages/webhook.js";
import { webhooksPage } from "./pages/webhooks.js";

/**
 * @typedef {object} Section
 * @property {string} path
 * @property {string} title
 * @property {Scope[]} needs Any one of these.
 * @property {Page} page
 * @property {Page} [detail] The page at `path/{id}`.
 * @property {string} icon
 */

/** Under /console/instances/{instance}. @type {Section[]} */
export const INSTANCE_SECTIONS = [
  { path: "", title: "Overview", needs: ["manage"], page: overviewPage, icon: "M5 20v-7m7 7V4m7 16V9" },
  {
    path: "/requests",
    title: "Inbox",
    needs: ["answer"],
    page: inboxPage,
    detail: inboxPage,
    icon: "M3 13h5l2 3h4l2-3h5M3 13l3-8h12l3 8v6H3z",
  },
  {
    path: "/calls",
    title: "Calls",
    needs: ["call", "manage"],
    page: callsPage,
    detail: callPage,
    icon: "M3 12h4l3-7 4 14 3-7h4",
  },
  { path: "/try", title: "Try a tool", needs: ["call"], page: tryPage, icon: "M7 4v16l13-8z" },
  {
    path: "/endpoints",
    title: "Endpoints",
    needs: ["manage"],
    page: endpointsPage,
    detail: endpointPage,
    icon: "M4 4h16v6H4zm0 10h16v6H4zm4-7h.01M8 17h.01",
  },
  {
    path: "/approvals",
    title: "Approvals",
    needs: ["answer", "manage"],
    page: approvalsPage,
    icon: "M12 3 4 6v6c0 5 4 8 8 9 4-1 8-4 8-9V6zm-3 9 2 2 4-4",
  },
];

/** Under /console. @type {Section[]} */
export const TENANT_SECTIONS = [
  {
    path: "/instances",
    title: "Instances",
    needs: ["manage"],
    page: instancesPage,
    icon: "m12 3 9 5-9 5-9-5zM3 15l9 5 9-5",
  },
  {
    path: "/keys",
    title: "Keys",
    needs: ["manage"],
    page: keysPage,
    icon: "m11 13 9-9m-3 3 3 3M12 16a4 4 0 1 1-8 0 4 4 0 0 1 8 0",
  },
  {
    path: "/webhooks",
    title: "Webhooks",
    needs: ["manage"],
    page: webhooksPage,
    detail: webhookPage,
    icon: "M13 3 5 14h6l-1 7 9-11h-7z",
  },
];

const ADDRESS = /^\/console(?:\/instances\/([a-z0-9-]+))?(\/[a-z]+)?(?:\/([\w-]+))?\/?$/;

/** @param {string} pathname */
export function route(pathname) {
  const [matched, instance, path = "", id = ""] = ADDRESS.exec(pathname) ?? [];
  const section = matched ? (instance ? INSTANCE_SECTIONS : TENANT_SECTIONS).find((s) => s.path === path) : undefined;
  return { instance, section, id, page: id ? section?.detail : section?.page };
}
