// Chromium's fake microphone, and a view of what a page does with WebRTC.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";

export interface Probe {
  connections: RTCPeerConnection[];
  microphones: MediaStreamTrack[];
  /** No address of the other end's gets through, as behind a firewall. */
  walled: boolean;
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
  globalThis.probe = { connections: [], microphones: [], walled: false };
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration?: RTCConfiguration) {
      super(configuration);
      probe.connections.push(this);
    }

    override async addIceCandidate(init?: RTCIceCandidateInit): Promise<void> {
      if (!probe.walled && init?.candidate?.includes(" 127.0.0.1 ")) await super.addIceCandidate(init);
    }
  };
  const devices = navigator.mediaDevices;
  const ask = devices.getUserMedia.bind(devices);
  devices.getUserMedia = async (wishes) => {
    const stream = await ask(wishes);
    probe.microphones.push(...stream.getTracks());
    return stream;
  };
}

export const lineStates = (page: Page): Promise<string[]> =>
  page.evaluate(() =>
    probe.connections.map((one) => one.connectionState).filter((state) => state !== "closed"),
  );

export const microphoneStates = (page: Page): Promise<string[]> =>
  page.evaluate(() => probe.microphones.map((track) => track.readyState));

/**
 * All that has come over the page's open lines. The energy is of what it played, after volume and muting. It is
 * summed from a peak that decays, so it goes on rising a little for a second after the sound has stopped.
 */
export function received(page: Page): Promise<{ packets: number; energy: number }> {
  return page.evaluate(async () => {
    const total = { packets: 0, energy: 0 };
    for (const connection of probe.connections.filter((one) => one.connectionState !== "closed")) {
      (await connection.getStats()).forEach((report) => {
        if (report.type !== "inbound-rtp") return;
        total.packets += report.packetsReceived;
        total.energy += report.totalAudioEnergy ?? 0;
      });
    }
    return total;
  });
}
