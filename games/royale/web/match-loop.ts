import { signal } from "@preact/signals";
import type { Lifetime } from "#web/base/lifetime";
import type { Pictures } from "#web/engine/drawing";
import type { MatchLink } from "#web/engine/game";
import { Controls } from "./controls";
import { Core, type Frame, type Scenery } from "./core";
import { Feed } from "./hud/feed";
import { type Shown, toShow } from "./hud/shown";
import { Scene } from "./scene/scene";
import { Stage } from "./scene/stage";
import { playSounds } from "./sounds";

interface Parts {
  canvas: HTMLCanvasElement;
  module: WebAssembly.Module;
  pictures: Pictures;
  link: MatchLink;
  lifetime: Lifetime;
}

declare global {
  interface WindowEventMap {
    /** Follows each frame that is drawn. The maps draw from it, and browser tests watch it. */
    "royale:frame": CustomEvent<{ frame: Frame; scenery: Scenery }>;
  }
}

/** One match on one screen: messages in, and each frame, controls in and a picture, sounds and commands out. */
export class MatchLoop {
  /** What the HUD shows. It changes only when the HUD would look different. */
  readonly shown = signal<Shown | undefined>(undefined);
  readonly feed = new Feed();
  readonly controls: Controls;

  private frame: Frame | undefined;
  private scenery: Scenery | undefined;
  private scene: Scene | undefined;

  static async start(parts: Parts): Promise<MatchLoop> {
    const [core, stage] = await Promise.all([
      Core.start(parts.module),
      Stage.open(parts.canvas, parts.pictures),
    ]);
    return new MatchLoop(core, stage, parts);
  }

  private constructor(
    private readonly core: Core,
    private readonly stage: Stage,
    private readonly parts: Parts,
  ) {
    const surroundings = {
      matchInfo: () => this.scenery?.matchInfo,
      heldSlot: () => this.frame?.hud.held ?? 0,
      playerOnScreen: () => stage.camera.toScreen(this.frame?.eye ?? { x: 0, y: 0 }),
      toWorld: stage.camera.toWorld.bind(stage.camera),
      scale: () => stage.camera.scale,
    };
    const { lifetime, link, canvas } = parts;
    this.controls = new Controls(core, canvas, surroundings, lifetime.signal);
    lifetime.atEnd(link.listen(lifetime.guard((message) => this.receive(message))));
    lifetime.atEnd(() => stage.close());
    lifetime.eachFrame((now, seconds) => this.draw(now, seconds));
  }

  private receive(message: Uint8Array): void {
    const scenery = this.core.receive(message);
    if (scenery === undefined) return;
    this.scenery = scenery;
    this.scene?.destroy();
    this.scene = new Scene(this.stage, scenery);
  }

  private draw(now: number, seconds: number): void {
    const frame = this.core.frame(now, this.controls.intent());
    this.core.sendCommands((message) => this.parts.link.send(message));
    if (frame && this.scene && this.scenery) {
      this.scene.update(frame, seconds);
      this.stage.render();
      playSounds(frame, this.frame, this.scenery.matchInfo);
      this.feed.update(frame.notices, now);
      this.shown.value = toShow(frame, this.scenery.matchInfo, this.shown.peek());
      this.frame = frame;
      window.dispatchEvent(new CustomEvent("royale:frame", { detail: { frame, scenery: this.scenery } }));
    }
  }
}
