import "./assets/widget/inbox-element.js";

export { Problem } from "./assets/client/api.js";
export { Inbox } from "./assets/client/inbox.js";
export { ExactNumber } from "./assets/client/json.js";
export { english } from "./assets/card/strings.js";
