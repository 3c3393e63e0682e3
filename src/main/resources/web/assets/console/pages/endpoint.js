/** @import { Checkup, Endpoint, Page } from "../types.js" */
import { failure } from "../../card/notes.js";
import { prose } from "../../card/text.js";
import { html } from "../../vendor/lit.js";
import { go } from "../navigation.js";
import { confirm } from "../parts/dialog.js";
import { back, button, facts, heading, panel, pill } from "../parts/layout.js";
import { Remote } from "../parts/remote.js";
import { connectButton } from "./connect.js";
import { consentPanel } from "./consent.js";
import { credentialsPanel } from "./credentials.js";
import { editEndpoint } from "./endpoint-settings.js";

const SIGN_INS = {
  not_needed: "Not needed",
  accepted: "Accepted",
  required: "Required",
  rejected: "Rejected",
  unknown: "",
};

/** @type {Page} */
export function endpointPage(visit) {
  const { mcp, home, id } = visit;
  const path = `/endpoints/${id}`;
  /** @type {Remote<Endpoint>} */
  const endpoint = new Remote(visit, () => mcp.json("GET", path));
  /** @type {Remote<Checkup>} */
  const checkup = new Remote(visit, () => mcp.json("POST", `${path}/check`));
  const consent = consentPanel(visit, path);
  const credentials = credentialsPanel(visit, path, check);

  async function check() {
    checkup.value = undefined;
    visit.redraw();
    await Promise.all([checkup.reload(), credentials.reload()]);
    await consent.reload();
  }

  const remove = () =>
    confirm("Delete", id, "Its credentials and consent are erased, and its open calls end.", async () => {
      await mcp.json("DELETE", path);
      go(`${home}/endpoints`);
    });

  return () => [
    back(`${home}/endpoints`, "Endpoints"),
    endpoint.view((value) => [
      heading(id, html`<code>${value.url}</code>`, [
        button("Settings", () => editEndpoint(visit, value)),
        button("Delete", remove, "danger"),
      ]),
      panel(
        "Check",
        [checkup.view(findings), connectButton(visit, checkup.value?.signInUrl, check)],
        button("Check again", check, "small"),
      ),
      credentials.view(),
      consent.view(),
    ]),
  ];
}

/** @param {Checkup} checkup */
const findings = ({ ok, reachable, protocolVersion, serverInfo, signIn, faults }) => [
  facts({
    State: ok
      ? pill("Ready", "good")
      : pill(reachable ? "Needs attention" : "Not reachable", reachable ? "warn" : "bad"),
    Server: serverInfo?.name && prose(`${serverInfo.name} ${serverInfo.version ?? ""}`),
    Protocol: protocolVersion,
    "Sign-in": SIGN_INS[signIn],
  }),
  faults.map(({ message }) => failure(message)),
];
