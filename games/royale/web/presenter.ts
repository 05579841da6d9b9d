import { signal } from "@preact/signals";
import type { FramePresenter, FrameTime } from "#web/engine/frame-loop";
import type { ReplayProps } from "#web/engine/game";
import { publishIfChanged } from "#web/engine/hud-state";
import { device } from "#web/engine/input/device";
import { type Client, type Frame, isIsland, type Scenery } from "./client";
import { Controls } from "./controls";
import { Feed } from "./hud/feed";
import { type HudState, toHudState } from "./hud/state";
import { ReplayCamera } from "./replay/replay-camera";
import type { Painter } from "./scene/painter";
import { Scene } from "./scene/scene";
import { playSounds } from "./sounds";

declare global {
  interface WindowEventMap {
    /** Follows each frame that is drawn. The maps draw from it, and browser tests watch it. */
    "royale:frame": CustomEvent<{ frame: Frame; scenery: Scenery }>;
  }
}

export interface Parts {
  client: Client;
  painter: Painter;
  canvas: HTMLCanvasElement;
  until: AbortSignal;
}

/** Turns frames, live or from a replay, into a picture, sounds and what the HUD shows. */
export class Presenter implements FramePresenter<Scenery, Frame> {
  /** It changes only when the HUD would look different. */
  readonly hudState = signal<HudState | undefined>(undefined);
  readonly feed = new Feed();
  readonly client: Client;
  /** The last one drawn, live. Sounds of the player's own state come from comparing it with the next. */
  protected frame: Frame | undefined;
  scenery: Scenery | undefined;
  private readonly painter: Painter;
  private scene: Scene | undefined;
  /** The feed runs on game time, so that it keeps its pace at any speed of a replay, and waits out a stall. */
  private gameMs = 0;

  constructor({ client, painter }: Parts) {
    this.client = client;
    this.painter = painter;
  }

  begin(scenery: Scenery): void {
    this.scenery = scenery;
    this.scene = new Scene(this.painter, scenery);
  }

  draw(frame: Frame, { seconds, gameSeconds }: FrameTime): void {
    const { scene, scenery } = this;
    if (!scene || !scenery) return;
    scene.draw(frame, seconds);
    playSounds(frame, this.frame, scenery.matchInfo);
    this.gameMs += 1000 * gameSeconds;
    this.feed.update(frame.notices, this.gameMs);
    publishIfChanged(this.hudState, toHudState(frame, scenery.matchInfo));
    window.dispatchEvent(new CustomEvent("royale:frame", { detail: { frame, scenery } }));
  }
}

export class LivePresenter extends Presenter {
  readonly controls: Controls;

  constructor(parts: Parts) {
    super(parts);
    const { camera } = parts.painter;
    const viewContext = {
      matchInfo: () => this.scenery?.matchInfo,
      hud: () => this.frame?.hud,
      playerOnScreen: () => camera.toScreen(this.frame?.eye ?? { x: 0, y: 0 }),
      toWorld: camera.toWorld.bind(camera),
      scale: () => camera.scale,
    };
    this.controls = new Controls(this.client, parts.canvas, viewContext, parts.until);
  }

  readInput(): void {
    const autoPickup =
      device.peek() === "touch" && this.scenery !== undefined && isIsland(this.scenery.matchInfo);
    this.client.setControls(this.controls.intent(), autoPickup);
  }

  override draw(frame: Frame, time: FrameTime): void {
    super.draw(frame, time);
    this.frame = frame;
  }
}

export class ReplayPresenter extends Presenter {
  readonly replayCamera: ReplayCamera;

  constructor(parts: Parts, replay?: ReplayProps) {
    super(parts);
    this.replayCamera = new ReplayCamera(parts.canvas, parts.painter.camera, parts.until, replay);
  }

  readInput(): void {
    const { following, centre, zoomOut } = this.replayCamera;
    this.client.setCamera(following.peek(), centre, zoomOut);
  }

  cut(): void {
    this.feed.lines.value = [];
  }

  override draw(frame: Frame, time: FrameTime): void {
    super.draw(frame, time);
    this.replayCamera.update(frame, time.seconds);
  }
}
