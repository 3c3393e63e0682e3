import { theme } from "../card/theme.js";
import { render } from "../vendor/lit.js";
import { followLink } from "./navigation.js";
import { Session } from "./session.js";
import { signInView } from "./sign-in-view.js";
import { Workspace } from "./workspace.js";

const session = new Session();
/** @type {Workspace | undefined} */
let workspace;

function draw() {
  render(workspace ? workspace.view() : signInView(session), document.body);
}

if (theme.styleSheet) document.adoptedStyleSheets = [theme.styleSheet];
addEventListener("click", followLink);
// A one-time link may be pasted into a tab that already shows the console.
addEventListener("hashchange", () => session.resume());
session.addEventListener("change", () => {
  workspace?.close();
  workspace = session.me && new Workspace(session, session.me, draw);
  draw();
});
await session.resume();
