// A voice call, as a full WebRTC mesh: one peer connection to each other member who has voice on, kept in step with the
// room's state.

import { computed, effect, signal, untracked } from "@preact/signals";
import * as wire from "#generated/shell_generated";
import type { Plain } from "../../base/plain";
import { t } from "../../text/messages";
import { toast } from "../../ui/toasts";
import { type Member, ownMember, type RoomConnection, type Update } from "../connection/room-connection";
import { Microphone } from "./microphone";
import { Peer } from "./peer";
import { type TalkControl, watchTalkControls } from "./talk-input";
import type { Voice } from "./voice";
import { VoicePlayer } from "./voice-player";

type Terms = Plain<wire.VoiceTermsT>;

interface PeerEntry {
  peer: Peer;
  close(): void;
}

const speechPollMs = 100;
const refusalsToJoin = ["voice_full", "voice_rate"];

export class Call {
  /** By the other member's `voice` id. */
  private readonly peers = signal<ReadonlyMap<number, PeerEntry>>(new Map());
  private readonly held = signal<ReadonlySet<TalkControl>>(new Set());
  /** This member's `voice` id when the connections were made. */
  private own = 0;
  private terms: Terms | undefined;

  readonly talking = computed(
    () =>
      this.held.value.size > 0 && this.microphone.fault.value === undefined && this.connection.online.value,
  );

  constructor(
    private readonly connection: RoomConnection,
    private readonly voice: Voice,
    readonly microphone: Microphone,
    until: AbortSignal,
  ) {
    const stops = [
      connection.listen((update) => this.onUpdate(update)),
      // The host turns a member's voice off when the socket closes.
      connection.online.subscribe(
        (online) => online && connection.request("SetVoice", new wire.SetVoiceT(true)),
      ),
      effect(() => {
        const members = connection.online.value ? (connection.state.value?.members ?? []) : [];
        untracked(() => this.syncPeers(members));
      }),
      effect(() => this.transmit()),
      microphone.fault.subscribe((fault) => fault && toast(t(`voice.microphone.${fault}`))),
    ];
    watchTalkControls((control, held) => this.hold(control, held), until);
    const poll = setInterval(() => {
      for (const { peer } of this.peers.peek().values()) peer.noteSpeech(performance.now());
    }, speechPollMs);
    until.addEventListener("abort", () => {
      clearInterval(poll);
      for (const stop of stops) stop();
      this.syncPeers([]);
      if (connection.online.peek()) connection.request("SetVoice", new wire.SetVoiceT(false));
    });
  }

  peerOf(member: Member): Peer | undefined {
    return this.peers.value.get(member.voice)?.peer;
  }

  hold(control: TalkControl, held: boolean): void {
    const before = this.held.peek();
    if (before.has(control) === held) return;
    this.held.value = new Set(held ? [...before, control] : [...before].filter((one) => one !== control));
    const fault = this.microphone.fault.peek();
    if (held && fault) toast(t(`voice.microphone.${fault}`));
  }

  private onUpdate(update: Update): void {
    if (update instanceof wire.VoiceTermsT) {
      this.terms = update as Terms;
    } else if (update instanceof wire.SignalT) {
      this.peers.peek().get(update.voice)?.peer.receive(update.kind, String(update.text), update.more);
    } else if (
      update instanceof wire.RefusalT &&
      refusalsToJoin.includes(JSON.parse(String(update.error)).code)
    ) {
      this.voice.turnOff();
    }
  }

  private syncPeers(members: Member[]): void {
    const { terms } = this;
    const state = this.connection.state.peek();
    const own = (terms && state && ownMember(state)?.voice) ?? 0;
    const others = members.filter(({ voice }) => own !== 0 && voice !== 0 && voice !== own);
    const peers = new Map<number, PeerEntry>();
    for (const [voice, entry] of this.peers.peek()) {
      if (own === this.own && others.some((member) => member.voice === voice)) peers.set(voice, entry);
      else entry.close();
    }
    this.own = own;
    for (const member of others) {
      if (terms && !peers.has(member.voice)) peers.set(member.voice, this.openPeer(member, terms));
    }
    this.peers.value = peers;
  }

  private openPeer({ id, name, voice }: Member, terms: Terms): PeerEntry {
    const { connection } = this;
    const player = new VoicePlayer(
      () => connection.mutedMembers.value.has(id),
      () => toast(t("voice.heldBack")),
    );
    const peer = new Peer({
      offers: this.own > voice,
      iceServers: terms.iceServers,
      play: (track) => player.play(track),
      // What WebRTC writes is ASCII, so a character is a byte.
      send: (kind, text) => {
        for (let start = 0; start < text.length; start += terms.signalBytes) {
          const end = start + terms.signalBytes;
          connection.request(
            "Signal",
            new wire.SignalT(voice, kind, text.slice(start, end), end < text.length),
          );
        }
      },
    });
    const unwatch = peer.status.subscribe(
      (now) => now === "failed" && toast(t("voice.failedWith", { name })),
    );
    const close = (): void => {
      unwatch();
      peer.close();
      player.close();
    };
    return { peer, close };
  }

  private transmit(): void {
    const { track } = this.microphone;
    const state = this.connection.state.value;
    if (!track || !state) return;
    const talking = this.talking.value;
    const teamOnly = state.teamSize > 1 && this.voice.toTeam.value;
    for (const member of state.members)
      this.peerOf(member)?.transmit(talking && (member.teammate || !teamOnly) ? track : null);
    track.enabled = talking;
  }
}

/** Somebody with no microphone can still listen. Rejects if `until` comes first. */
export async function startCall(connection: RoomConnection, voice: Voice, until: AbortSignal): Promise<Call> {
  until.throwIfAborted();
  const microphone = new Microphone();
  await microphone.open(until);
  until.throwIfAborted();
  return new Call(connection, voice, microphone, until);
}
