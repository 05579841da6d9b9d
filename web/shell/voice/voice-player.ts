import { effect } from "@preact/signals";
import { ZZFX } from "zzfx";
import { voiceVolume } from "../../base/preferences";
import { muted, volume } from "../../base/stored";

const gestures = ["pointerup", "keydown"];
/** An AudioContext that autoplay blocks reports no error: it only stays suspended. */
const startsWithinMs = 2000;

/** Plays one player's voice, through a gain node because iOS ignores the volume of a media element. */
export class VoicePlayer {
  private readonly context = ZZFX.audioContext;
  private readonly gain = this.context.createGain();
  /** Chrome gives Web Audio a remote track only while an element plays it too. This one is never heard. */
  private readonly audio = document.createElement("audio");
  private readonly unwatch: () => void;
  private source: MediaStreamAudioSourceNode | undefined;
  private startCheck: ReturnType<typeof setTimeout> | undefined;

  /** `onBlocked` is called if the browser will play nothing until the player does something. */
  constructor(
    isMuted: () => boolean,
    private readonly onBlocked: () => void,
  ) {
    this.audio.muted = true;
    document.body.append(this.audio);
    this.gain.connect(this.context.destination);
    this.unwatch = effect(() => {
      this.gain.gain.value = muted.value || isMuted() ? 0 : volume.value * voiceVolume.value;
    });
    for (const gesture of gestures) window.addEventListener(gesture, this.resume);
  }

  play(track: MediaStreamTrack): void {
    const stream = new MediaStream([track]);
    this.audio.srcObject = stream;
    this.source?.disconnect();
    this.source = this.context.createMediaStreamSource(stream);
    this.source.connect(this.gain);
    this.resume();
    clearTimeout(this.startCheck);
    this.startCheck = setTimeout(() => this.context.state !== "running" && this.onBlocked(), startsWithinMs);
  }

  close(): void {
    for (const gesture of gestures) window.removeEventListener(gesture, this.resume);
    clearTimeout(this.startCheck);
    this.unwatch();
    this.source?.disconnect();
    this.gain.disconnect();
    this.audio.srcObject = null;
    this.audio.remove();
  }

  /** Playback that autoplay blocks is retried at the next gesture. */
  private readonly resume = (): void => {
    if (!this.source) return;
    this.context.resume().catch(() => {});
    if (this.audio.paused) this.audio.play().catch(() => {});
  };
}
