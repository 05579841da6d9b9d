// A room's page without a browser. It reconnects by the rules of the page's `RoomConnection`, with the same delays.

import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import * as wire from "#generated/shell_generated";
import { Guest, upgradeHeaders } from "../guest";
import { nodeAddresses } from "./network";
import type { Run } from "./run";

const retryMs = 700;
const silenceMs = 5000 + retryMs;
const giveUpAfterMs = 60_000;
const passingDismissals = ["silent", "no_room", "moved", "unknown_profile"];

export interface TabListener {
  /** Without this, being in the room is enough to be back. With it, the match has to be running too. */
  onGameMessage?(message: Buffer): void;
  onUpdate?(update: wire.FromHostT["update"]): void;
  onLost?(): void;
}

export class Tab {
  /** These two are of the present socket. */
  state: wire.RoomStateT | undefined;
  node: number | undefined;
  /** Each time at which it came into its room. */
  readonly arrivals: number[] = [];
  isIn = false;
  /** Resolves to the reason for which it stopped for good. */
  readonly closed: Promise<string>;
  ended: string | undefined;
  private guest: Guest | undefined;
  private lostAt: number | undefined;
  private drop = (): void => {};

  constructor(
    private readonly run: Run,
    readonly name: string,
    private readonly token: string,
    public code: string,
    private readonly listener: TabListener,
  ) {
    this.closed = this.stayConnected();
  }

  get gameMessages(): number {
    return this.guest?.gameMessages ?? 0;
  }

  request(kind: keyof typeof wire.Request, content: wire.FromPageT["request"]): void {
    this.guest?.request(kind, content);
  }

  sendToGame(message: Buffer): void {
    if (this.isIn) this.guest.send(Buffer.from([...message, this.state.channel]));
  }

  close(): void {
    this.ended ??= "closed_by_test";
    this.drop();
  }

  private async stayConnected(): Promise<string> {
    for (let isFirst = true; !this.ended && !this.run.isOver; isFirst = false) {
      const reason = isFirst || (await this.isHostUp()) ? await this.connect() : "silent";
      this.run.note(`${this.name} lost ${this.code}: ${reason}`);
      if (reason === "no_room") void this.reopen();
      if (!passingDismissals.includes(reason)) this.ended ??= reason;
      this.lostAt ??= Date.now();
      if (Date.now() - this.lostAt > giveUpAfterMs) this.ended ??= "unreachable";
      if (!this.ended) await sleep(retryMs);
    }
    return this.ended ?? "closed_by_test";
  }

  private isHostUp(): Promise<boolean> {
    return fetch(`${this.run.url}healthz`, { signal: AbortSignal.timeout(silenceMs) })
      .then(async (response) => (await response.text()) !== undefined && response.status < 500)
      .catch(() => false);
  }

  private async reopen(): Promise<void> {
    const room = await this.run.attempt(this.token, "POST", `rooms/${this.code}/reopen`, undefined, [
      "no_room",
    ]);
    if (room?.error) this.ended ??= room.error;
    else if (room) this.goTo(room.code);
  }

  private goTo(code: string): void {
    if (code === this.code) return;
    this.code = code;
    this.drop();
  }

  /** Resolves to the reason for which the socket was lost. */
  private async connect(): Promise<string> {
    if (this.ended) return this.ended;
    const upgrade = request(`${this.run.url}ws/${this.code}`, { headers: upgradeHeaders, agent: false });
    let silence: NodeJS.Timeout;
    await new Promise<void>((drop) => {
      this.drop = drop;
      silence = setTimeout(drop, silenceMs);
      upgrade.on("error", drop).on("response", drop);
      upgrade.end().on("upgrade", ({ headers }, socket, head) => {
        const reached = String(headers["test-node"]).split(" ").at(-1);
        this.node = nodeAddresses.findIndex((address) => reached.startsWith(`${address}:`));
        socket.on("close", drop);
        this.guest = new Guest(this.code, socket, head, (message) => {
          silence.refresh();
          this.receive(message);
        });
        this.request("Hello", new wire.HelloT(this.run.build, this.token));
      });
    });
    clearTimeout(silence);
    const reason = this.guest?.dismissal || "silent";
    upgrade.destroy();
    this.guest?.socket.destroy();
    this.guest = this.state = this.node = undefined;
    this.isIn = false;
    this.listener.onLost?.();
    return reason;
  }

  private receive(message: wire.FromHostT["update"] | Buffer): void {
    this.lostAt = undefined;
    if (Buffer.isBuffer(message)) {
      if (message.at(-1) !== this.state?.channel) return;
      this.arrive();
      this.listener.onGameMessage?.(message.subarray(0, -1));
      return;
    }
    if (message instanceof wire.RoomStateT) {
      this.state = message;
      if (!this.listener.onGameMessage) this.arrive();
    }
    if (message instanceof wire.RefusalT) this.run.note(`${this.name} is refused: ${message.error}`);
    if (message instanceof wire.RedirectT) this.goTo(String(message.code));
    this.listener.onUpdate?.(message);
  }

  private arrive(): void {
    if (this.isIn) return;
    this.isIn = true;
    this.arrivals.push(Date.now());
    this.run.note(`${this.name} is in ${this.code} on node ${this.node}`);
  }
}
