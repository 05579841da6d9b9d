// Runs in a network namespace. It is handed a listening socket from outside, and joins its connections to port 80 here.

import { connect } from "node:net";
import { pipeline } from "node:stream";

process.on("message", (address, server) => {
  server.on("connection", (outer) => {
    const inner = connect({ host: address, port: 80, noDelay: true });
    pipeline(outer.setNoDelay(), inner, outer, () => {});
  });
  process.send("listening");
});
process.on("disconnect", () => process.exit());
