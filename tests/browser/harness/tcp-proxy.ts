import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** A TCP proxy on loopback, which can be cut to simulate a lost connection. */
export class TcpProxy {
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (socket) => this.carry(socket));
  private isCut = false;

  private constructor(private readonly hostPort: number) {}

  static async to(hostPort: number): Promise<TcpProxy> {
    const proxy = new TcpProxy(hostPort);
    await once(proxy.server.listen(0, "127.0.0.1").unref(), "listening");
    return proxy;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/`;
  }

  cut(): void {
    this.isCut = true;
    for (const socket of this.sockets) socket.destroy();
    this.sockets.clear();
  }

  restore(): void {
    this.isCut = false;
  }

  private carry(near: Socket): void {
    const far = connect({ port: this.hostPort, host: "127.0.0.1", noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on("error", () => to.destroy()).pipe(to);
      this.sockets.add(from);
    }
    if (this.isCut) this.cut();
  }
}
