// A room member without a browser: a bare WebSocket that answers pings, and otherwise sends only what the test asks.

import { once } from "node:events";
import { request } from "node:http";
import type { Socket } from "node:net";
import { expect } from "@playwright/test";
import { Builder, ByteBuffer } from "flatbuffers";
import * as wire from "#generated/shell_generated";
import { Caller } from "./api";

const shellChannel = 0;
const opcodes = { text: 1, binary: 2, close: 8 };

export const upgradeHeaders = {
  Connection: "Upgrade",
  Upgrade: "websocket",
  "Sec-WebSocket-Version": "13",
  "Sec-WebSocket-Key": Buffer.alloc(16).toString("base64"),
};

export class Guest {
  state: wire.RoomStateT | undefined;
  readonly chat: string[] = [];
  gameMessages = 0;
  redirectedTo: string | undefined;
  /** The reason that the host gave for closing the connection. */
  dismissal: string | undefined;
  private unread = Buffer.alloc(0);

  /** `listener` gets the shell's updates, and a game's messages with their channel. */
  constructor(
    readonly link: string,
    readonly socket: Socket,
    head: Buffer,
    private readonly listener?: (message: wire.FromHostT["update"] | Buffer) => void,
  ) {
    socket.on("data", (chunk) => this.read(chunk));
    socket.on("error", () => socket.destroy());
    this.read(head);
  }

  static async makeRoom(hostUrl: string, room: object, maker?: Caller): Promise<Guest> {
    const caller = maker ?? (await Caller.arrive(hostUrl));
    const { code } = await caller.ask("POST", "rooms", room);
    return Guest.enter(`${hostUrl}#/room/${code}`, caller.token);
  }

  static async join(link: string, caller?: Caller): Promise<Guest> {
    return Guest.enter(link, (caller ?? (await Caller.arrive(link))).token);
  }

  private static async enter(link: string, token: string): Promise<Guest> {
    const build = /name="parlor-build" content="(\w+)"/.exec(await (await fetch(link)).text())?.[1];
    const upgrade = request(new URL(`ws/${link.split("/").at(-1)}`, link), { headers: upgradeHeaders });
    const [, socket, head] = await once(upgrade.end(), "upgrade");
    const guest = new Guest(link, socket, head);
    guest.request("Hello", new wire.HelloT(build, token));
    await expect.poll(() => guest.state ?? guest.dismissal).toBeDefined();
    return guest;
  }

  request(kind: keyof typeof wire.Request, content: wire.FromPageT["request"]): void {
    const builder = new Builder();
    builder.finish(new wire.FromPageT(wire.Request[kind], content).pack(builder));
    this.send(Buffer.from([...builder.asUint8Array(), shellChannel]));
  }

  /** One frame of up to 65,535 bytes. Its mask is zero, which leaves the bytes as they are. */
  send(message: Buffer, kind: keyof typeof opcodes = "binary"): void {
    const { length } = message;
    const [short, ...long] = length < 126 ? [length] : [126, length >> 8, length & 0xff];
    const header = Buffer.from([0x80 | opcodes[kind], 0x80 | short, ...long, 0, 0, 0, 0]);
    if (this.socket.writable) this.socket.write(Buffer.concat([header, message]));
  }

  private read(chunk: Buffer): void {
    this.unread = Buffer.concat([this.unread, chunk]);
    while (this.unread.length >= 2) {
      const start = { 126: 4, 127: 10 }[this.unread[1]] ?? 2;
      if (this.unread.length < start) return;
      const sizeBytes = Math.min(4, Math.max(1, start - 2));
      const end = start + this.unread.readUIntBE(start - sizeBytes, sizeBytes);
      if (this.unread.length < end) return;
      this.receive(this.unread[0] & 0x0f, this.unread.subarray(start, end));
      this.unread = this.unread.subarray(end);
    }
  }

  private receive(opcode: number, message: Buffer): void {
    if (opcode === opcodes.close) {
      this.dismissal = message.subarray(2).toString();
      this.socket.end();
    } else if (message.at(-1) !== shellChannel) {
      ++this.gameMessages;
      this.listener?.(message);
    } else {
      const { update } = wire.FromHost.getRootAsFromHost(new ByteBuffer(message)).unpack();
      if (update instanceof wire.PingT) this.request("Pong", new wire.PongT(update.nonce));
      if (update instanceof wire.RoomStateT) this.state = update;
      if (update instanceof wire.RedirectT) this.redirectedTo = String(update.code);
      if (update instanceof wire.ChatT) this.chat.push(String(update.text));
      this.listener?.(update);
    }
  }
}
