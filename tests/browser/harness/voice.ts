// Chromium's fake microphone, and a view of what a page does with WebRTC.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";

export interface Probe {
  connections: RTCPeerConnection[];
  microphones: MediaStreamTrack[];
  /** No address of the other end's gets through, as behind a firewall. */
  firewalled: boolean;
  /** The energy of the voices as received and as played: the integral of the squared signal, in seconds. */
  energy: { arrived: number; played: number };
}

declare global {
  var probe: Probe;
}

/** A warble, since noise suppression removes a steady tone. */
export function writeSpeech(path: string): void {
  const rate = 16_000;
  const wave = Buffer.alloc(44 + 2 * rate);
  wave.write("RIFF....WAVEfmt ....................data");
  const fields = {
    4: wave.length - 8,
    16: 16,
    20: 0x1_0001,
    24: rate,
    28: 2 * rate,
    32: 0x10_0002,
    40: 2 * rate,
  };
  for (const [at, value] of Object.entries(fields)) wave.writeUInt32LE(value, Number(at));
  for (let sample = 0; sample < rate; ++sample) {
    const turn = (2 * Math.PI * sample) / rate;
    const level = Math.abs(Math.sin(2 * turn)) * Math.sin(500 * turn + 60 * Math.sin(5 * turn));
    wave.writeInt16LE(Math.round(16_000 * level), 44 + 2 * sample);
  }
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, wave);
}

/** Runs in the page, before its own code. It also keeps every connection to the loopback address. */
export function installProbe(): void {
  globalThis.probe = {
    connections: [],
    microphones: [],
    firewalled: false,
    energy: { arrived: 0, played: 0 },
  };
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration?: RTCConfiguration) {
      super(configuration);
      probe.connections.push(this);
    }

    override async addIceCandidate(init?: RTCIceCandidateInit): Promise<void> {
      if (!probe.firewalled && init?.candidate?.includes(" 127.0.0.1 ")) await super.addIceCandidate(init);
    }
  };
  const connect = AudioNode.prototype.connect;
  const audible = new WeakSet<AudioNode>();
  const meters: AudioNode[] = [];
  /** One processor measures both ends of `gain`, so that the two sums cover the same samples. */
  const meter = (source: AudioNode, gain: AudioNode): void => {
    const { context } = source;
    const [merger, processor] = [context.createChannelMerger(2), context.createScriptProcessor(4096, 2, 1)];
    connect.call(source, merger, 0, 0);
    connect.call(gain, merger, 0, 1);
    connect.call(merger, processor);
    connect.call(processor, context.destination);
    processor.onaudioprocess = ({ inputBuffer }) => {
      const [arrived, played] = [0, 1].map(
        (channel) =>
          inputBuffer.getChannelData(channel).reduce((sum, one) => sum + one * one, 0) / context.sampleRate,
      );
      probe.energy.arrived += arrived;
      if (audible.has(gain)) probe.energy.played += played;
    };
    // A processor that nothing refers to may be collected.
    meters.push(processor);
  };
  AudioNode.prototype.connect = function (this: AudioNode, to, ...ports) {
    if (to === this.context.destination) audible.add(this);
    if (this instanceof MediaStreamAudioSourceNode) meter(this, to);
    return connect.call(this, to, ...ports);
  };
  const devices = navigator.mediaDevices;
  const ask = devices.getUserMedia.bind(devices);
  devices.getUserMedia = async (params) => {
    const stream = await ask(params);
    probe.microphones.push(...stream.getTracks());
    return stream;
  };
}

export const connectionStates = (page: Page): Promise<string[]> =>
  page.evaluate(() =>
    probe.connections.map((one) => one.connectionState).filter((state) => state !== "closed"),
  );

export const microphoneStates = (page: Page): Promise<string[]> =>
  page.evaluate(() => probe.microphones.map((track) => track.readyState));

/** The packets received on the page's open connections, and the energy of what it played, after volume and muting. */
export function received(page: Page): Promise<{ packets: number; energy: number }> {
  return page.evaluate(async () => {
    const total = { packets: 0, energy: probe.energy.played };
    for (const connection of probe.connections.filter((one) => one.connectionState !== "closed")) {
      (await connection.getStats()).forEach((report) => {
        if (report.type === "inbound-rtp") total.packets += report.packetsReceived;
      });
    }
    return total;
  });
}
