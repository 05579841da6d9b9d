import { signal } from "@preact/signals";
import { Builder, ByteBuffer } from "flatbuffers";
import * as wire from "#generated/shell_generated";
import { api, isRefusal, signIn } from "../../api/api";
import type { Evening } from "../../api/evenings";
import { partyAway } from "../../api/quick-play";
import { links } from "../../api/router";
import type { Plain } from "../../base/plain";
import { token } from "../../base/stored";
import { debugStats } from "../../engine/debug/stats";
import type { MatchLink } from "../../engine/game";
import { pingMs } from "../../engine/ping";
import { refusalText } from "../../text/errors";
import { t } from "../../text/messages";
import { toast } from "../../ui/toasts";

type RoomState = Plain<wire.RoomStateT>;
export type Member = Plain<wire.MemberT>;
type ChatLine = Plain<wire.ChatT> & { at: number };
export type Footage = Omit<Plain<wire.FootageT>, "records"> & { records: Uint8Array };
export type Update = wire.FromHostT["update"];
type Requests = Omit<typeof wire.Request, "NONE">;

/** The spectators' team. */
export const audience = -1;

const shellChannel = 0;
const firstDismissalCode = 4000;
/** The host pings every second, so this much silence means that the connection is lost. */
const silenceMs = 5000;
const retryMs = 700;
const giveUpAfterMs = 60_000;
const chatLinesKept = 100;
/** A page that falls further behind a delayed feed skips ahead. */
const footageKept = 3;

function withSuffix(bytes: Uint8Array, channel: number): Uint8Array<ArrayBuffer> {
  const message = new Uint8Array(bytes.length + 1);
  message.set(bytes);
  message[bytes.length] = channel;
  return message;
}

/** One match's messages, buffered until its game is listening. */
class MatchChannel implements MatchLink {
  private static made = 0;
  /** For the component that shows it. */
  readonly key = ++MatchChannel.made;
  isHeld = false;
  isDrawn = false;
  private waiting: Uint8Array[] = [];
  private listener: ((message: Uint8Array) => void) | undefined;

  constructor(
    readonly number: number,
    readonly watching: boolean,
    private readonly transmit: (message: Uint8Array, channel: number) => void,
    private readonly onDrawn: () => void,
  ) {}

  reportDrawn(): void {
    if (this.isDrawn) return;
    this.isDrawn = true;
    this.onDrawn();
  }

  send(message: Uint8Array): void {
    this.transmit(message, this.number);
  }

  listen(listener: (message: Uint8Array) => void): () => void {
    this.listener = listener;
    for (const message of this.waiting.splice(0)) listener(message);
    return () => {
      this.listener = () => {};
    };
  }

  deliver(message: Uint8Array): void {
    if (this.listener) this.listener(message);
    else this.waiting.push(message);
  }
}

/** The WebSocket to one room. It reconnects until the host dismisses it, or until the seat would have expired. */
export class RoomConnection {
  readonly state = signal<RoomState | undefined>(undefined);
  readonly online = signal(false);
  /** Why the connection ended permanently: a dismissal's name, or "unreachable". */
  readonly ended = signal<string | undefined>(undefined);
  readonly chat = signal<ChatLine[]>([]);
  readonly mutedMembers = signal<ReadonlySet<number>>(new Set());
  /** The names of the others who have been in the room, by member. Those who have left can still be reported. */
  readonly peopleSeen = new Map<number, string>();
  readonly speaksToTeam = signal(false);
  readonly evening = signal<Evening | undefined>(undefined);
  /** Each member's latest. `number` is new each time. */
  readonly reactions = signal<ReadonlyMap<number, { kind: number; number: number }>>(new Map());
  /** The segments of a delayed feed that have not been played yet, and their codec once one has come. */
  readonly footage: Footage[] = [];
  readonly feedCodec = signal<number | undefined>(undefined);
  match = new MatchChannel(
    0,
    false,
    () => {},
    () => {},
  );

  private readonly listeners = new Set<(update: Update) => void>();
  private socket: WebSocket | undefined;
  /**
   * Whether a game message has arrived on this socket. Until then outgoing ones are dropped: they belong to the old
   * one.
   */
  private gameReady = false;
  /** When the connection was lost, unless a message has arrived since. */
  private lostAt: number | undefined;
  private healthCheck: AbortController | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly code: string,
    readonly password: string,
    readonly isDisplay: boolean,
  ) {
    this.connect();
  }

  request(kind: keyof Requests & string, content: NonNullable<wire.FromPageT["request"]>): void {
    const builder = new Builder(64);
    builder.finish(new wire.FromPageT(wire.Request[kind], content).pack(builder));
    this.transmit(builder.asUint8Array(), shellChannel);
  }

  /** Subscribes to the host's messages for the shell. Returns a function that unsubscribes. */
  listen(listener: (update: Update) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Gives the seat up at once. */
  leave(): void {
    if (this.online.peek()) this.request("Leave", new wire.LeaveT());
    this.disconnect();
  }

  /** For when the page goes elsewhere, as by the Back button. A match that leaving would lose keeps the seat a while. */
  close(): void {
    const state = this.state.peek();
    if (state && ownMember(state)?.atStake) this.disconnect();
    else this.leave();
  }

  disconnect(): void {
    clearTimeout(this.timer);
    this.healthCheck?.abort();
    this.socket?.close();
    this.socket = undefined;
    this.gameReady = false;
    this.online.value = false;
  }

  private connect(): void {
    const url = new URL(`ws/${encodeURIComponent(this.code)}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    const build = document.querySelector<HTMLMetaElement>("meta[name=parlor-build]")?.content;
    socket.onopen = () =>
      this.request("Hello", new wire.HelloT(build, token.peek(), this.password, this.isDisplay, true));
    socket.onmessage = ({ data }) => socket === this.socket && this.receive(new Uint8Array(data));
    socket.onclose = ({ code, reason }) =>
      socket === this.socket && this.lost(code >= firstDismissalCode ? reason : "silent");
    this.socket = socket;
    this.restartTimeout();
  }

  /**
   * Firefox delays each WebSocket longer after each one that failed, by up to a minute, and a seat is not held for
   * so long. So no socket is opened until the host answers over HTTP.
   */
  private async reconnect(): Promise<void> {
    this.healthCheck = new AbortController();
    const { signal } = this.healthCheck;
    this.restartTimeout();
    // A proxy answers 5xx for a host that is down. One that keeps the route private must not keep players out.
    const isUp = await fetch("healthz", { cache: "no-store", signal }).then(
      ({ status }) => status < 500,
      () => false,
    );
    if (signal.aborted) return;
    if (isUp) this.connect();
    else this.lost("silent");
  }

  private restartTimeout(): void {
    clearTimeout(this.timer);
    // If the page itself was blocked, messages may be queued behind this timer, so wait a little longer.
    this.timer = setTimeout(() => {
      this.timer = setTimeout(() => this.lost("silent"), retryMs);
    }, silenceMs);
  }

  private lost(reason: string): void {
    this.disconnect();
    if (reason === "unknown_profile") signIn().catch(() => {});
    else if (reason === "no_room") this.reopen();
    else if (reason !== "silent" && reason !== "moved") this.ended.value = reason;
    this.lostAt ??= performance.now();
    if (performance.now() - this.lostAt > giveUpAfterMs) this.ended.value ??= "unreachable";
    if (this.ended.peek() === undefined) this.timer = setTimeout(() => this.reconnect(), retryMs);
  }

  /** The host may have been restarted, or the room may be on its way to another node. */
  private reopen(): void {
    api.reopenRoom(this.code).then(
      ({ code }) => code !== this.code && this.redirect(code),
      (error) => {
        if (!isRefusal(error, "no_room")) return;
        this.disconnect();
        // A room of quick play is not stored, so it dies with its match.
        const state = this.state.peek();
        this.ended.value = state?.quick && ownMember(state)?.atStake ? "match_lost" : "no_room";
      },
    );
  }

  private redirect(code: string): void {
    if (location.hash === links.room(this.code)) location.replace(links.room(code));
  }

  private transmit(message: Uint8Array, channel: number): void {
    const ready = this.socket?.readyState === WebSocket.OPEN && (channel === shellChannel || this.gameReady);
    if (!ready) return;
    this.socket?.send(withSuffix(message, channel));
    debugStats.bytesOut += message.length + 1;
  }

  private receive(message: Uint8Array): void {
    debugStats.bytesIn += message.length;
    this.lostAt = undefined;
    this.restartTimeout();
    const content = message.subarray(0, -1);
    if (message.at(-1) === shellChannel) {
      this.update(wire.FromHost.getRootAsFromHost(new ByteBuffer(content)).unpack().update);
    } else if (message.at(-1) === this.match.number) {
      this.gameReady = true;
      this.match.deliver(content);
    }
  }

  private followMatch(state: RoomState): void {
    const { seated = false, watching = false } = ownMember(state) ?? {};
    if (state.channel !== this.state.peek()?.channel || state.party.matches.length === 0) {
      this.footage.length = 0;
      this.feedCodec.value = undefined;
      this.reactions.value = this.state.peek()?.phase === state.phase ? this.reactions.peek() : new Map();
    }
    // A watcher who takes a seat is sent the match from its start again, as a player.
    const number = seated ? state.channel : shellChannel;
    if (number !== this.match.number || watching !== this.match.watching)
      this.match = new MatchChannel(
        number,
        watching,
        (bytes, channel) => this.transmit(bytes, channel),
        () => this.request("Drawn", new wire.DrawnT(number)),
      );
    this.match.isHeld = state.party.matches.some(({ channel, held }) => held && channel === number);
  }

  private update(update: Update): void {
    for (const listener of this.listeners) listener(update);
    if (update instanceof wire.RoomStateT) {
      this.followMatch(update as RoomState);
      // The host forgets it with the old socket.
      if (!this.online.peek() && this.match.isDrawn)
        this.request("Drawn", new wire.DrawnT(this.match.number));
      // A restarted host numbers its members afresh.
      if (!this.online.peek()) this.peopleSeen.clear();
      for (const { id, name } of update.members) if (id !== update.you) this.peopleSeen.set(id, String(name));
      this.state.value = update as RoomState;
      this.online.value = true;
    } else if (update instanceof wire.PingT) {
      this.request("Pong", new wire.PongT(update.nonce));
      pingMs.value = Math.ceil(update.roundTripMs);
      debugStats.roundTripMs = update.roundTripMs;
      debugStats.tickMs = update.tickMs;
    } else if (update instanceof wire.ChatT) {
      const lines = this.chat.peek();
      const line = { ...(update as Plain<wire.ChatT>), at: performance.now() };
      if (lines.every(({ id }) => id !== line.id))
        this.chat.value = [...lines.slice(1 - chatLinesKept), line];
    } else if (update instanceof wire.ReactionT) {
      const number = (this.reactions.peek().get(update.member)?.number ?? 0) + 1;
      this.reactions.value = new Map(this.reactions.peek()).set(update.member, { kind: update.kind, number });
    } else if (update instanceof wire.EveningT) {
      this.evening.value = JSON.parse(String(update.json));
    } else if (update instanceof wire.FootageT) {
      this.footage.push({ ...update, records: Uint8Array.from(update.records) });
      this.footage.splice(0, this.footage.length - footageKept);
      this.feedCodec.value = update.codec;
    } else if (update instanceof wire.RedirectT) {
      if (update.withParty) partyAway.value = this.code;
      this.redirect(String(update.code));
    } else if (update instanceof wire.ReportedT) {
      toast(t("report.sent"));
    } else if (update instanceof wire.RefusalT) {
      toast(refusalText(JSON.parse(String(update.error))));
    }
  }
}

export function ownMember(state: RoomState): Member | undefined {
  return [...state.members, ...state.party.displays].find((member) => member.id === state.you);
}

/** The names and avatars of those who play the reader's match. */
export const playersIn = ({ members, channel }: RoomState): [string, number][] =>
  members.filter((one) => one.channel === channel && !one.watching).map(({ name, avatar }) => [name, avatar]);

/** Somebody who plays alone, or among strangers, has no standings and no choice of games. */
export const hasParty = ({ party, members, quick }: RoomState): boolean =>
  !quick && (party.isParty || members.length > 1);

export const canChangeGame = (state: RoomState, me: Member): boolean =>
  me.leader && (state.endless || !state.members.some(({ playing }) => playing));

/** Whether a match would have anybody to play it. */
export const canStart = ({ bots, members }: RoomState): boolean =>
  bots || members.some(({ team }) => team !== audience);

/** The props of every component in a room. */
export interface RoomProps {
  connection: RoomConnection;
  state: RoomState;
  me: Member;
}
