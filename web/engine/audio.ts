import { ZZFX } from "zzfx";
import { muted, volume } from "../base/stored";

/** A sound effect, as the parameters of the ZzFX synthesiser. */
export interface Tone {
  loudness: number;
  frequency: number;
  shape?: "sine" | "triangle" | "saw" | "tan" | "noise";
  attack?: number;
  sustain?: number;
  release: number;
  slide?: number;
  /** Hz added after `jumpAfter` seconds, and again every `repeat`. */
  jump?: number;
  jumpAfter?: number;
  repeat?: number;
  noise?: number;
  /** Positive for a high-pass at that many Hz, negative for a low-pass. */
  filter?: number;
}

const shapes = ["sine", "triangle", "saw", "tan", "noise"];
const samples = new WeakMap<Tone, number[]>();

/** ZzFX takes its parameters by position, and has a default for each that is undefined. */
function synthesise(tone: Tone): number[] {
  const envelope = [tone.attack, tone.sustain, tone.release];
  const wave = [shapes.indexOf(tone.shape ?? "sine"), 1];
  const pitch = [tone.slide, 0, tone.jump, tone.jumpAfter, tone.repeat];
  const effects = [tone.noise, 0, 0, 0, 1, 0, 0, tone.filter];
  return ZZFX.buildSamples(tone.loudness, 0, tone.frequency, ...envelope, ...wave, ...pitch, ...effects);
}

/** `pan` is from -1, left, to 1. Each playing is pitched a little differently. */
export function play(tone: Tone, gain = 1, pan = 0): void {
  if (muted.peek() || gain <= 0 || ZZFX.audioContext.state !== "running") return;
  const wave = samples.get(tone) ?? synthesise(tone);
  samples.set(tone, wave);
  ZZFX.playSamples([wave], gain * volume.peek(), 0.96 + 0.08 * Math.random(), pan);
}

// Browsers suspend audio until the first user gesture.
for (const gesture of ["pointerup", "keydown"])
  window.addEventListener(gesture, () => ZZFX.audioContext.resume());
