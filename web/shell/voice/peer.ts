// The WebRTC connection to one other player. Whoever turned voice on later makes the offer, so two offers never cross,
// and repeats it until connected. Audio is negotiated once: push-to-talk only attaches the microphone to the sender.

import { signal } from "@preact/signals";
import { SignalKind } from "#generated/shell_generated";

type PeerStatus = "connecting" | "connected" | "failed";

interface PeerSetup {
  offers: boolean;
  iceServers: RTCIceServer[];
  send(kind: SignalKind, text: string): void;
  play(track: MediaStreamTrack): void;
}

const connectTimeoutMs = 12_000;
/** ICE candidates come in bursts, and the host rate-limits signals. */
const candidateBatchMs = 50;
/** Answers count against the rate limit, so a peer that floods offers must not be answered each time. */
const betweenOffersMs = 3000;
const longestText = 16_384;
const speechLingersMs = 300;

/** An answer echoes its offer, so any other kind could make this page send more than the host allows. */
function isSingleAudioOffer(offer: string): boolean {
  return /^[ -~\r\n]*$/.test(offer) && offer.match(/^m=\w*/gm)?.join() === "m=audio";
}

export class Peer {
  readonly status = signal<PeerStatus>("connecting");
  readonly speaking = signal(false);

  private connection: RTCPeerConnection | undefined;
  private microphone: MediaStreamTrack | null = null;
  private pieces = "";
  private openedAt = Number.NEGATIVE_INFINITY;
  private deadline: ReturnType<typeof setTimeout> | undefined;
  private lastPacket = { stamp: 0, at: Number.NEGATIVE_INFINITY };

  constructor(private readonly setup: PeerSetup) {
    this.tryToConnect();
  }

  /** Null sends nothing at all. */
  transmit(microphone: MediaStreamTrack | null): void {
    if (microphone === this.microphone) return;
    this.microphone = microphone;
    this.attempt((connection) => this.attach(connection));
  }

  receive(kind: SignalKind, piece: string, more: boolean): void {
    const text = (this.pieces + piece).slice(0, longestText);
    this.pieces = more ? text : "";
    if (more) return;
    if (kind === SignalKind.Candidates) {
      // Ignore a candidate that this browser cannot use.
      for (const candidate of text.split("\n"))
        this.connection?.addIceCandidate({ candidate, sdpMLineIndex: 0 }).catch(() => {});
    } else if (kind === SignalKind.Answer) {
      this.attempt((connection) => connection.setRemoteDescription({ type: "answer", sdp: text }));
    } else if (
      !this.setup.offers &&
      performance.now() >= this.openedAt + betweenOffersMs &&
      isSingleAudioOffer(text)
    ) {
      this.open(async (connection) => {
        await connection.setRemoteDescription({ type: "offer", sdp: text });
        for (const transceiver of connection.getTransceivers()) transceiver.direction = "sendrecv";
        await this.describe(connection, SignalKind.Answer);
      });
    }
  }

  /** Detects speech by RTP packets, which arrive only while the peer holds the talk key. */
  noteSpeech(now: number): void {
    const stamp = this.connection?.getReceivers()[0]?.getSynchronizationSources()[0]?.rtpTimestamp;
    if (stamp !== undefined && stamp !== this.lastPacket.stamp) this.lastPacket = { stamp, at: now };
    this.speaking.value = now < this.lastPacket.at + speechLingersMs;
  }

  close(): void {
    clearTimeout(this.deadline);
    this.connection?.close();
    this.connection = undefined;
  }

  private tryToConnect(): void {
    this.awaitConnection();
    if (!this.setup.offers) return;
    this.open((connection) => {
      connection.addTransceiver("audio");
      return this.describe(connection, SignalKind.Offer);
    });
  }

  private awaitConnection(): void {
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => {
      this.status.value = "failed";
      this.tryToConnect();
    }, connectTimeoutMs);
  }

  private open(negotiate: (connection: RTCPeerConnection) => Promise<void>): void {
    this.connection?.close();
    this.connection = undefined;
    this.openedAt = performance.now();
    try {
      this.connection = new RTCPeerConnection({ iceServers: this.setup.iceServers });
    } catch (error) {
      this.fail(error);
      return;
    }
    this.follow(this.connection);
    this.attempt(negotiate);
  }

  private follow(connection: RTCPeerConnection): void {
    const found: string[] = [];
    const sendFound = (): void => {
      if (connection === this.connection) this.setup.send(SignalKind.Candidates, found.splice(0).join("\n"));
    };
    connection.onicecandidate = ({ candidate }) => {
      if (candidate?.candidate && found.push(candidate.candidate) === 1)
        setTimeout(sendFound, candidateBatchMs);
    };
    connection.ontrack = ({ track }) => this.setup.play(track);
    connection.onconnectionstatechange = () => {
      const state = connection.connectionState;
      if (state === "connected") {
        clearTimeout(this.deadline);
        this.status.value = "connected";
      } else if (this.status.peek() === "connected") {
        this.status.value = "connecting";
        this.awaitConnection();
      }
    };
  }

  private async describe(connection: RTCPeerConnection, kind: SignalKind): Promise<void> {
    await this.attach(connection);
    await connection.setLocalDescription();
    if (connection === this.connection) this.setup.send(kind, connection.localDescription?.sdp ?? "");
  }

  private async attach(connection: RTCPeerConnection): Promise<void> {
    await connection.getSenders()[0]?.replaceTrack(this.microphone);
  }

  /** A connection that has failed at anything is closed, so that it cannot be left sending. */
  private attempt(work: (connection: RTCPeerConnection) => Promise<void>): void {
    const { connection } = this;
    if (connection) work(connection).catch((error) => connection === this.connection && this.fail(error));
  }

  private fail(error: unknown): void {
    console.warn("a voice connection failed", error);
    this.close();
    this.status.value = "failed";
    this.awaitConnection();
  }
}
