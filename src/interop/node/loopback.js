// A preload that keeps every server of this process on loopback. The conformance suite's mocks and
// server-everything would otherwise listen on all interfaces. Giving listen() a host would make it bind later than
// those mocks expect, so this changes the step that binds.
import assert from "node:assert";
import { Server } from "node:net";

const bind = Server.prototype._listen2;
assert(bind, "This version of Node binds in another way, so its servers cannot be kept on loopback");

Server.prototype._listen2 = function (_address, port, _family, ...rest) {
  return bind.call(this, "127.0.0.1", port, 4, ...rest);
};
