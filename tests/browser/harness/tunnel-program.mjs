// Stands in for cloudflared, tailscale or somebody's own command: `node tunnel-program.mjs KIND EDGE_PORT ARGUMENTS...`.
// It prints lines of the forms that the real ones do, and holds a connection to the edge (tunnel.ts), which serves its
// name for as long as that lasts.

import { connect } from "node:net";
import { createInterface } from "node:readline";

const [kind, edgePort, ...given] = process.argv.slice(2);
const usage = {
  cloudflared: /^tunnel --no-autoupdate --url http:\/\/127\.0\.0\.1:(\d+)$/,
  tailscale: /^funnel (\d+)$/,
  command: /^--to (\d+)$/,
};
const port = Number(usage[kind].exec(given.join(" "))[1]);

const log = (text) => console.error(`${new Date().toISOString().slice(0, 19)}Z INF ${text}`);
const rule = `+${"-".repeat(92)}+`;
const boxed = (text) => log(`|  ${text.padEnd(90)}|`);

const announce = {
  cloudflared(name) {
    log(rule);
    boxed("Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):");
    boxed(`https://${name}`);
    log(rule);
    log("Registered tunnel connection connIndex=0 ip=198.51.100.1 location=test protocol=quic");
  },
  tailscale: (name) =>
    console.log(
      `Available on the internet:\n\nhttps://${name}/\n|-- proxy http://127.0.0.1:${port}\n\nPress Ctrl+C to exit.`,
    ),
  command: (name) =>
    console.log(`\x1b[1mhttps://${name}\x1b[0m is yours. Help is at https://help.tunnel.test`),
};

if (kind === "cloudflared") {
  log("Terms of Use (https://www.cloudflare.com/website-terms/)");
  log("Requesting new quick Tunnel on trycloudflare.com...");
}
const edge = connect(Number(edgePort), "127.0.0.1");
edge.write(`${JSON.stringify({ kind, port, pid: process.pid })}\n`);
for await (const line of createInterface({ input: edge })) {
  if (line === "refuse") {
    console.error(
      'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host',
    );
    process.exit(1);
  } else if (line === "approve") {
    console.log(
      "\nFunnel is not enabled on your tailnet.\nTo enable, visit:\n\n  https://login.tailscale.com/f/funnel?node=n1\n",
    );
  } else {
    announce[kind](line);
  }
}
