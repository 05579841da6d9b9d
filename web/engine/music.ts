// A step sequencer for background music, on Web Audio. A timer schedules notes shortly ahead of the audio clock. Each
// note is an oscillator, a low-pass filter and an envelope. Parts loop independently, so parts of different lengths
// make a piece far longer than any one of them.

import { effect } from "@preact/signals";
import { ZZFX } from "zzfx";
import { musicVolume } from "../base/preferences";
import { muted, volume } from "../base/stored";

interface Instrument {
  wave: OscillatorType;
  /** These two are in seconds. A note with no `decay` lasts for as long as it is held. */
  attack: number;
  decay?: number;
  /** The low-pass cutoff, as a multiple of the note's pitch. */
  brightness: number;
}

const instruments = {
  pad: { wave: "sawtooth", attack: 0.9, brightness: 1.6 },
  flute: { wave: "triangle", attack: 0.07, brightness: 4 },
  pluck: { wave: "sawtooth", attack: 0.004, decay: 0.22, brightness: 3 },
  bell: { wave: "triangle", attack: 0.004, decay: 0.7, brightness: 6 },
  bass: { wave: "triangle", attack: 0.012, decay: 0.45, brightness: 3 },
} satisfies Record<string, Instrument>;

export interface Part {
  instrument: keyof typeof instruments;
  /** Relative to the tonic. */
  octave: number;
  loudness: number;
  beatsPerStep: number;
  /** A word for each step: degrees of the scale from 0, joined by "+" for a chord; "-" holds and "." rests. Bar lines are ignored. */
  steps: string;
}

export interface Tune {
  beatsPerMinute: number;
  /** In Hz. */
  tonic: number;
  /** In semitones above the tonic. */
  scale: number[];
  parts: Part[];
}

const aheadSeconds = 1.5;
const releaseSeconds = 0.12;
/** Music stays well under a game's own sounds. */
const headroom = 0.16;

function playNote(into: AudioNode, part: Part, pitch: number, start: number, seconds: number): void {
  const { context } = into;
  const { wave, attack, decay, brightness }: Instrument = instruments[part.instrument];
  const oscillator = new OscillatorNode(context, { type: wave, frequency: pitch });
  const filter = new BiquadFilterNode(context, { frequency: Math.min(9000, pitch * brightness) });
  const envelope = new GainNode(context, { gain: 0 });
  const fade = decay ?? Math.max(releaseSeconds, attack / 2);
  const fadesAt = start + (decay === undefined ? Math.max(seconds, attack) : attack);
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(part.loudness, start + attack);
  envelope.gain.setTargetAtTime(0, fadesAt, fade);
  oscillator.connect(filter).connect(envelope).connect(into);
  oscillator.start(start);
  oscillator.stop(fadesAt + 6 * fade);
}

/** Schedules the notes that begin from `from` until `to`, in the seconds of the node's clock. */
function scheduleNotes(into: AudioNode, tune: Tune, began: number, from: number, to: number): void {
  const { scale } = tune;
  for (const part of tune.parts) {
    const steps = part.steps.split(/[\s|]+/).filter((word) => word !== "");
    const stepSeconds = (60 * part.beatsPerStep) / tune.beatsPerMinute;
    for (let step = Math.ceil((from - began) / stepSeconds); began + step * stepSeconds < to; ++step) {
      let length = 1;
      while (steps[(step + length) % steps.length] === "-") ++length;
      for (const degree of (steps[step % steps.length] ?? "").match(/-?\d+/g)?.map(Number) ?? []) {
        const octaves =
          part.octave + Math.floor(degree / scale.length) + (scale.at(degree % scale.length) ?? 0) / 12;
        playNote(into, part, tune.tonic * 2 ** octaves, began + step * stepSeconds, length * stepSeconds);
      }
    }
  }
}

/** Returns a function that stops it. */
export function playTune(tune: Tune): () => void {
  const context = ZZFX.audioContext;
  const bus = new GainNode(context);
  const echo = new DelayNode(context, { delayTime: 45 / tune.beatsPerMinute, maxDelayTime: 2 });
  const output = new GainNode(context, { gain: 0 });
  bus
    .connect(echo)
    .connect(new GainNode(context, { gain: 0.3 }))
    .connect(bus);
  bus.connect(output).connect(context.destination);

  const level = (): number => (muted.value ? 0 : headroom * volume.value * musicVolume.value);
  const unwatch = effect(() => void output.gain.setTargetAtTime(level(), context.currentTime, 0.1));
  const began = context.currentTime + 0.3;
  let scheduled = began;
  const timer = setInterval(() => {
    const until = context.currentTime + aheadSeconds;
    if (level() > 0 && !document.hidden)
      scheduleNotes(bus, tune, began, Math.max(scheduled, context.currentTime), until);
    scheduled = until;
  }, 250);

  return () => {
    clearInterval(timer);
    unwatch();
    for (const node of [output, echo]) node.disconnect();
  };
}
