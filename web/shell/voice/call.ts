// One stay in a room's voice: a line to each other member who has it on, kept in step with the room's state.

import { computed, effect, signal, untracked } from "@preact/signals";
import * as wire from "#generated/shell_generated";
import type { Plain } from "../../base/plain";
import { t } from "../../text/messages";
import { toast } from "../../ui/toasts";
import { type Member, ownMember, type RoomLink, type Update } from "../connection/room-connection";
import { Loudspeaker } from "./loudspeaker";
import { Microphone } from "./microphone";
import { Peer } from "./peer";
import { type TalkControl, watchTalkControls } from "./talk-input";
import type { Voice } from "./voice";

type Terms = Plain<wire.VoiceTermsT>;

interface Line {
  peer: Peer;
  close(): void;
}

const speechPollMs = 100;
const refusalsToJoin = ["voice_full", "voice_rate"];

export class Call {
  /** By the other's `voice`. */
  private readonly lines = signal<ReadonlyMap<number, Line>>(new Map());
  private readonly held = signal<ReadonlySet<TalkControl>>(new Set());
  /** The `voice` that the lines were made under. */
  private own = 0;
  private terms: Terms | undefined;

  readonly talking = computed(
    () => this.held.value.size > 0 && this.microphone.fault.value === undefined && this.link.online.value,
  );

  constructor(
    private readonly link: RoomLink,
    private readonly voice: Voice,
    readonly microphone: Microphone,
    until: AbortSignal,
  ) {
    const stops = [
      link.listen((update) => this.hear(update)),
      // The host forgets a voice with its socket.
      link.online.subscribe((online) => online && link.request("SetVoice", new wire.SetVoiceT(true))),
      effect(() => {
        const members = link.online.value ? (link.state.value?.members ?? []) : [];
        untracked(() => this.keepLinesTo(members));
      }),
      effect(() => this.transmit()),
      microphone.fault.subscribe((fault) => fault && toast(t(`voice.microphone.${fault}`))),
    ];
    watchTalkControls((control, held) => this.hold(control, held), until);
    const poll = setInterval(() => {
      for (const { peer } of this.lines.peek().values()) peer.noteSpeech(performance.now());
    }, speechPollMs);
    until.addEventListener("abort", () => {
      clearInterval(poll);
      for (const stop of stops) stop();
      this.keepLinesTo([]);
      if (link.online.peek()) link.request("SetVoice", new wire.SetVoiceT(false));
    });
  }

  peerOf(member: Member): Peer | undefined {
    return this.lines.value.get(member.voice)?.peer;
  }

  hold(control: TalkControl, held: boolean): void {
    const before = this.held.peek();
    if (before.has(control) === held) return;
    this.held.value = new Set(held ? [...before, control] : [...before].filter((one) => one !== control));
    const fault = this.microphone.fault.peek();
    if (held && fault) toast(t(`voice.microphone.${fault}`));
  }

  private hear(update: Update): void {
    if (update instanceof wire.VoiceTermsT) {
      this.terms = update as Terms;
    } else if (update instanceof wire.SignalT) {
      this.lines.peek().get(update.voice)?.peer.receive(update.kind, String(update.text), update.more);
    } else if (update instanceof wire.RefusalT && refusalsToJoin.includes(String(update.reason))) {
      this.voice.turnOff();
    }
  }

  private keepLinesTo(members: Member[]): void {
    const { terms } = this;
    const state = this.link.state.peek();
    const own = (terms && state && ownMember(state)?.voice) ?? 0;
    const others = members.filter(({ voice }) => own !== 0 && voice !== 0 && voice !== own);
    const lines = new Map<number, Line>();
    for (const [voice, line] of this.lines.peek()) {
      if (own === this.own && others.some((member) => member.voice === voice)) lines.set(voice, line);
      else line.close();
    }
    this.own = own;
    for (const member of others) {
      if (terms && !lines.has(member.voice)) lines.set(member.voice, this.openLine(member, terms));
    }
    this.lines.value = lines;
  }

  private openLine({ id, name, voice }: Member, terms: Terms): Line {
    const { link } = this;
    const loudspeaker = new Loudspeaker(
      () => link.mutedMembers.value.has(id),
      () => toast(t("voice.heldBack")),
    );
    const peer = new Peer({
      offers: this.own > voice,
      iceServers: terms.iceServers,
      play: (track) => loudspeaker.play(track),
      // What WebRTC writes is ASCII, so a character is a byte.
      send: (kind, text) => {
        for (let start = 0; start < text.length; start += terms.signalBytes) {
          const end = start + terms.signalBytes;
          link.request("Signal", new wire.SignalT(voice, kind, text.slice(start, end), end < text.length));
        }
      },
    });
    const unwatch = peer.status.subscribe(
      (now) => now === "failed" && toast(t("voice.failedWith", { name })),
    );
    const close = (): void => {
      unwatch();
      peer.close();
      loudspeaker.close();
    };
    return { peer, close };
  }

  private transmit(): void {
    const { track } = this.microphone;
    const state = this.link.state.value;
    if (!track || !state) return;
    const talking = this.talking.value;
    const teamOnly = state.teamSize > 1 && this.voice.toTeam.value;
    for (const member of state.members)
      this.peerOf(member)?.transmit(talking && (member.teammate || !teamOnly) ? track : null);
    track.enabled = talking;
  }
}

/** Somebody with no microphone can still listen. Rejects if `until` comes first. */
export async function startCall(link: RoomLink, voice: Voice, until: AbortSignal): Promise<Call> {
  until.throwIfAborted();
  const microphone = new Microphone();
  await microphone.open(until);
  until.throwIfAborted();
  return new Call(link, voice, microphone, until);
}
