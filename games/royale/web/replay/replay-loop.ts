import { signal } from "@preact/signals";
import * as fb from "#generated/royale_generated";
import type { Lifetime } from "#web/base/lifetime";
import type { Pictures } from "#web/engine/drawing";
import type { ReplayMoment, ReplayProps } from "#web/engine/game";
import { Wasm } from "#web/engine/wasm";
import { t as shell } from "#web/text/messages";
import type { Frame, Scenery } from "../core";
import { Feed } from "../hud/feed";
import { type Shown, toShow } from "../hud/shown";
import { Scene } from "../scene/scene";
import { Stage } from "../scene/stage";
import { playSounds } from "../sounds";
import { Director } from "./director";

interface Exports {
  load(codec: number): number;
  replay(moment: number, jumped: boolean, following: number, x: number, y: number, zoomOut: number): number;
}

interface Parts {
  canvas: HTMLCanvasElement;
  module: WebAssembly.Module;
  pictures: Pictures;
  codec: number;
  advance: ReplayProps["advance"];
  lifetime: Lifetime;
}

function checked(size: number): number {
  if (size < 0) throw new Error(shell("fault.replay"));
  return size;
}

/** One replay on one screen. */
export class ReplayLoop {
  readonly shown = signal<Shown | undefined>(undefined);
  readonly feed = new Feed();
  readonly director: Director;

  private readonly codec: number;
  private segment: Uint8Array | undefined;
  private set: { scenery: Scenery; scene: Scene } | undefined;
  /** In game time, so that the feed keeps its pace at any speed. */
  private elapsedMs = 0;

  static async start(parts: Parts): Promise<ReplayLoop> {
    const [wasm, stage] = await Promise.all([
      Wasm.start<Exports>(parts.module),
      Stage.open(parts.canvas, parts.pictures),
    ]);
    return new ReplayLoop(wasm, stage, parts);
  }

  private constructor(
    private readonly wasm: Wasm<Exports>,
    private readonly stage: Stage,
    { canvas, codec, advance, lifetime }: Parts,
  ) {
    this.codec = codec;
    this.director = new Director(canvas, stage.camera, lifetime.signal);
    lifetime.atEnd(() => stage.close());
    lifetime.eachFrame((now, seconds) => {
      const moment = advance(now);
      if (moment) this.draw(moment, seconds);
    });
  }

  private load(segment: Uint8Array): void {
    this.segment = segment;
    this.wasm.put(segment);
    const size = checked(this.wasm.call.load(this.codec));
    if (this.set) return;
    const scenery = fb.Scenery.getRootAsScenery(this.wasm.takeTable(size)).unpack() as Scenery;
    this.set = { scenery, scene: new Scene(this.stage, scenery) };
  }

  private draw({ segment, tick, jumped, seconds }: ReplayMoment, realSeconds: number): void {
    if (segment !== this.segment) this.load(segment);
    if (!this.set) return;
    const { scenery, scene } = this.set;
    const { following, centre, zoomOut } = this.director;
    const size = checked(this.wasm.call.replay(tick, jumped, following.peek(), centre.x, centre.y, zoomOut));
    const frame = fb.Frame.getRootAsFrame(this.wasm.takeTable(size)).unpack() as Frame;

    scene.update(frame, realSeconds);
    this.stage.render();
    playSounds(frame, undefined, scenery.matchInfo);
    this.director.update(frame, realSeconds);
    this.elapsedMs += 1000 * seconds;
    if (jumped) this.feed.lines.value = [];
    this.feed.update(frame.notices, this.elapsedMs);
    this.shown.value = toShow(frame, scenery.matchInfo, this.shown.peek());
    window.dispatchEvent(new CustomEvent("royale:frame", { detail: { frame, scenery } }));
  }
}
