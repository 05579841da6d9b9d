// A tunnel service on loopback: it ends TLS, adds X-Forwarded-For, and passes requests and WebSockets to the port that
// a stand-in program has named. The host's curl and the test's browser are led here for every name, so neither looks
// one up.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer as createProxy, type IncomingMessage, request } from "node:http";
import { createServer as createTlsServer, request as tlsRequest } from "node:https";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import { join, resolve } from "node:path";
import { json } from "node:stream/consumers";
import { type Browser, chromium } from "@playwright/test";
import { withoutGpu } from "./chromium";

interface Program {
  kind: string;
  port: number;
  pid: number;
  socket: Socket;
  name?: string;
}

const domains = { cloudflared: "trycloudflare.com", tailscale: "tail1.ts.net", command: "tunnel.test" };
const portOf = (server: Server): number => (server.address() as AddressInfo).port;

function splice(one: Socket, other: Socket): void {
  for (const [from, to] of [
    [one, other],
    [other, one],
  ]) {
    from.pipe(to);
    from.on("error", () => to.destroy()).on("close", () => to.destroy());
  }
}

export class TunnelEdge {
  /** The stand-ins that are running. */
  readonly programs = new Set<Program>();
  started = 0;
  /** What the next program is told. */
  next: "name" | "approve" | "refuse" = "name";
  /** While it is false, names are given out but lead nowhere. */
  serves = true;
  private readonly sockets = new Set<Socket>();
  private readonly certificate: string;
  private readonly control = createServer((socket) => this.register(socket));
  private readonly tls: Server;
  private readonly proxy = createProxy().on("connect", (_, socket: Socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    splice(socket, connect(portOf(this.tls), "127.0.0.1"));
  });
  private browser: Browser | undefined;

  private constructor(private readonly folder: string) {
    mkdirSync(join(folder, "bin"), { recursive: true });
    const names = Object.values(domains).map((domain) => `DNS:*.${domain}`);
    const make =
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=edge -keyout key.pem -out edge.pem";
    execFileSync("openssl", [...make.split(" "), "-addext", `subjectAltName=${names}`], {
      cwd: folder,
      stdio: "ignore",
    });
    this.certificate = join(folder, "edge.pem");
    this.tls = createTlsServer(
      { key: readFileSync(join(folder, "key.pem")), cert: readFileSync(this.certificate) },
      (asked, answer) => {
        const target = this.targetOf(asked);
        if (!target) return void answer.writeHead(530).end("No such tunnel");
        const onward = request({ ...target, method: asked.method, path: asked.url }, (got) =>
          got.pipe(answer.writeHead(got.statusCode, got.headers)),
        );
        asked.pipe(onward.on("error", () => answer.destroy()));
      },
    ).on("upgrade", (asked, socket: Socket) => {
      const target = this.targetOf(asked);
      if (!target) return void socket.destroy();
      const onward = connect(target.port, target.host);
      const lines = Object.entries(target.headers).map(([name, value]) => `${name}: ${value}\r\n`);
      onward.write(`GET ${asked.url} HTTP/1.1\r\n${lines.join("")}\r\n`);
      splice(socket, onward);
      target.program.socket.on("close", () => socket.destroy());
    });
  }

  static async start(folder: string): Promise<TunnelEdge> {
    const edge = new TunnelEdge(folder);
    for (const server of [edge.control, edge.tls, edge.proxy]) {
      server.on("connection", (socket) => edge.sockets.add(socket));
      await once(server.listen(0, "127.0.0.1"), "listening");
    }
    return edge;
  }

  /** For a host. Its PATH has only curl, sleep and what is installed here. */
  get env(): Record<string, string> {
    for (const tool of ["curl", "sleep"]) this.script(tool, `PATH="${process.env.PATH}" exec ${tool}`);
    const proxy = `http://127.0.0.1:${portOf(this.proxy)}`;
    const PATH = join(this.folder, "bin");
    return { PATH, https_proxy: proxy, no_proxy: "", NO_PROXY: "", CURL_CA_BUNDLE: this.certificate };
  }

  /** Returns the program's path. */
  install(kind: keyof typeof domains): string {
    const program = resolve("tests/browser/harness/tunnel-program.mjs");
    return this.script(kind, `exec "${process.execPath}" "${program}" ${kind} ${portOf(this.control)}`);
  }

  /** Gives a program that is waiting for approval its name. */
  giveName(program: Program): void {
    program.name = `${program.kind === "tailscale" ? "attic" : `some-words-${this.started}`}.${domains[program.kind]}`;
    program.socket.write(`${program.name}\n`);
  }

  async openBrowser(): Promise<Browser> {
    const rules = Object.values(domains).map((domain) => `MAP *.${domain} 127.0.0.1:${portOf(this.tls)}`);
    const args = [...withoutGpu.args, `--host-resolver-rules=${rules}`, "--ignore-certificate-errors"];
    this.browser = await chromium.launch({ ...withoutGpu, args });
    return this.browser;
  }

  /** As a visitor at 198.51.100.`from`. */
  async post(
    url: string,
    from: number,
    body: object | Buffer,
    headers = {},
  ): Promise<Record<string, string>> {
    const { hostname, pathname, search } = new URL(url);
    const asking = tlsRequest({
      ...{ host: "127.0.0.1", port: portOf(this.tls), localAddress: `127.0.0.${from}`, servername: hostname },
      ...{
        method: "POST",
        path: pathname + search,
        headers: { ...headers, host: hostname },
        ca: readFileSync(this.certificate),
      },
    });
    asking.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
    return (await json((await once(asking, "response"))[0])) as Record<string, string>;
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    for (const socket of this.sockets) socket.destroy();
    for (const server of [this.control, this.tls, this.proxy]) server.close();
  }

  private script(name: string, command: string): string {
    const path = join(this.folder, "bin", name);
    writeFileSync(path, `#!/bin/sh\n${command} "$@"\n`, { mode: 0o755 });
    return path;
  }

  private register(socket: Socket): void {
    socket.on("error", () => socket.destroy());
    socket.once("data", (line) => {
      const program: Program = { ...JSON.parse(String(line)), socket };
      this.started += 1;
      this.programs.add(program);
      socket.on("close", () => this.programs.delete(program));
      if (this.next === "name") this.giveName(program);
      else socket.write(`${this.next}\n`);
    });
  }

  private targetOf(asked: IncomingMessage) {
    const program = [...this.programs].find(({ name }) => name === asked.headers.host);
    if (!program || !this.serves) return undefined;
    const visitor = asked.socket.remoteAddress.replace("127.0.0.", "198.51.100.");
    const hops = [asked.headers["x-forwarded-for"], visitor].filter(Boolean).join(",");
    return {
      host: "127.0.0.1",
      port: program.port,
      headers: { ...asked.headers, "x-forwarded-for": hops },
      program,
    };
  }
}
