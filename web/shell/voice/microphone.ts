import { signal } from "@preact/signals";

type MicrophoneFault = "denied" | "missing" | "busy" | "lost";

const faults: Record<string, MicrophoneFault> = {
  NotAllowedError: "denied",
  SecurityError: "denied",
  NotFoundError: "missing",
};

export class Microphone {
  readonly fault = signal<MicrophoneFault | undefined>(undefined);
  track: MediaStreamTrack | undefined;

  /** The track starts disabled, and is stopped at `until`. */
  async open(until: AbortSignal): Promise<void> {
    try {
      const audio = { echoCancellation: true, noiseSuppression: true };
      [this.track] = (await navigator.mediaDevices.getUserMedia({ audio })).getAudioTracks();
    } catch (error) {
      this.fault.value = faults[(error as Error).name] ?? "busy";
    }
    const { track } = this;
    if (track === undefined) return;
    track.enabled = false;
    track.onended = () => {
      this.fault.value = "lost";
    };
    if (until.aborted) track.stop();
    else until.addEventListener("abort", () => track.stop());
  }
}
