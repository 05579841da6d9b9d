import { signal } from "@preact/signals";
import { RefusalT } from "#generated/shell_generated";
import { t } from "../../text/messages";
import { messageOf, toast } from "../../ui/toasts";
import type { RoomConnection, RoomProps } from "../connection/room-connection";
import type { Call } from "./call";

const finalRefusals = ["muted", "no_voice"];

export interface VoiceRoomProps extends RoomProps {
  voice: Voice;
}

export type VoiceObstacle = "strangers" | "insecure" | "unsupported";

/** Why this page can have no voice, if it cannot. */
export function whyNoVoice({ state }: RoomProps): VoiceObstacle | undefined {
  if (!state.voiceAllowed) return "strangers";
  if (!isSecureContext) return "insecure";
  return "RTCPeerConnection" in window && "mediaDevices" in navigator ? undefined : "unsupported";
}

/** Turns a room's voice on and off. The WebRTC and microphone code is loaded on first use. */
export class Voice {
  readonly wanted = signal(false);
  /** Undefined while it is off, or the browser is asking about the microphone. */
  readonly call = signal<Call | undefined>(undefined);
  readonly toTeam = signal(false);
  private ending: AbortController | undefined;

  constructor(private readonly connection: RoomConnection) {}

  async turnOn(): Promise<void> {
    if (this.wanted.peek()) return;
    this.wanted.value = true;
    this.ending = new AbortController();
    const until = this.ending.signal;
    const stopListening = this.connection.listen((update) => {
      if (update instanceof RefusalT && finalRefusals.includes(JSON.parse(String(update.error)).code))
        this.turnOff();
    });
    until.addEventListener("abort", stopListening);
    try {
      const { startCall } = await import("./call");
      const call = await startCall(this.connection, this, until);
      if (!until.aborted) this.call.value = call;
    } catch (error) {
      if (until.aborted) return;
      this.turnOff();
      toast(t("voice.broken", { detail: messageOf(error) }));
    }
  }

  turnOff(): void {
    this.ending?.abort();
    this.call.value = undefined;
    this.wanted.value = false;
  }
}
