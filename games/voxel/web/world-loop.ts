import { signal } from "@preact/signals";
import type { WebGLRenderer } from "three";
import type { Lifetime } from "#web/base/lifetime";
import type { MatchLink } from "#web/engine/game";
import { formatNumber } from "#web/text/catalogue";
import { toast } from "#web/ui/toasts";
import { Art } from "./art";
import { Controls } from "./controls";
import { Core, type Frame, type Hud, type Scenery } from "./core";
import { download, savePhoto, sendThumbnail } from "./downloads";
import { t } from "./messages";
import { furthestView, viewDistance } from "./preferences";
import { openRenderer, WorldScene } from "./scene/scene";
import { playSounds } from "./sounds";
import { Action, Refusal, Saving } from "./wire";
import { WorkerPool } from "./worker-pool";

interface Parts {
  canvas: HTMLCanvasElement;
  module: WebAssembly.Module;
  link: MatchLink;
  home: string;
  onLockLost(): void;
  lifetime: Lifetime;
}

export interface Visit {
  scenery: Scenery;
  art: Art;
  scene: WorldScene;
  workers: WorkerPool;
}

interface Readings {
  frame: Frame;
  frameMs: number;
  scriptMs: number;
  triangles: number;
}

declare global {
  interface WindowEventMap {
    /** Follows each frame that is drawn. Browser tests watch it. */
    "voxel:frame": CustomEvent<Frame>;
  }
}

const readingsEveryMs = 250;
const thumbnailEveryMs = 20_000;

/** One world on one screen. */
export class WorldLoop {
  readonly controls: Controls;
  readonly visit = signal<Visit | undefined>(undefined);
  readonly loadError = signal<string | undefined>(undefined);
  /** It changes only when the HUD would look different. */
  readonly hud = signal<Hud | undefined>(undefined);
  /** What changes all the time, a few times a second. */
  readonly readings = signal<Readings | undefined>(undefined);

  private readonly renderer: WebGLRenderer;
  private frame: Frame | undefined;
  private tally = { since: 0, frames: 0, scriptMs: 0 };
  private thumbnailDueAt = 0;

  static async start(parts: Parts): Promise<WorldLoop> {
    return new WorldLoop(await Core.start(parts.module), parts);
  }

  private constructor(
    private readonly core: Core,
    private readonly parts: Parts,
  ) {
    const { canvas, link, lifetime } = parts;
    this.renderer = openRenderer(canvas);
    this.controls = new Controls(canvas, parts.onLockLost, lifetime.signal);
    lifetime.atEnd(link.listen(lifetime.guard((message) => this.receive(message))));
    lifetime.atEnd(() => {
      this.endVisit();
      this.renderer.dispose();
    });
    lifetime.eachFrame((now, seconds) => this.draw(now, seconds));
  }

  async exportBox(): Promise<void> {
    const [model, visit] = [this.core.boxModel(), this.visit.peek()];
    if (!model?.faces.length || !visit) return toast(t(model ? "export.empty" : "export.far"));
    download(await (await import("./gltf")).toGltf(model, visit.art), "glb");
  }

  private endVisit(): void {
    this.visit.peek()?.workers.dismiss();
    this.visit.peek()?.scene.dispose();
    this.visit.value = undefined;
  }

  private receive(message: Uint8Array): void {
    const scenery = this.core.receive(message);
    if (scenery === undefined) return;
    if (this.hud.peek()?.saving === Saving.UnderWay) toast(t("interrupted"));
    this.endVisit();
    this.loadError.value = scenery.loadError ?? undefined;
    if (scenery.loadError !== null) return;
    const art = new Art(
      scenery.textures.map(({ name }) => name),
      (item) => this.core.itemModel(item),
    );
    const scene = new WorldScene(this.renderer, scenery, art);
    const setup = { module: this.parts.module, matchInfo: message };
    const workers = new WorkerPool(this.core, setup, (mesh) => scene.terrain.show(mesh), this.parts.lifetime);
    furthestView.value = scenery.furthestView;
    this.visit.value = { scenery, art, scene, workers };
  }

  private draw(now: number, seconds: number): void {
    const visit = this.visit.peek();
    if (!visit) return;
    const { core, controls } = this;
    const began = performance.now();
    core.act(Action.SetViewDistance, viewDistance.peek());
    core.advance(seconds, controls.takeIntent());
    for (const action of controls.takeActions(now)) core.act(...action);
    core.sendRequests((message) => this.parts.link.send(message));
    visit.workers.handOutWork();

    const frame = core.frame();
    visit.scene.draw(frame, seconds, controls.hidden.peek() || controls.wantsPhoto);
    this.takePictures(frame, now);
    playSounds(frame, this.frame);
    if (frame.refusal !== Refusal.None)
      toast(
        t.named(`refusal.${Refusal[frame.refusal]}`, {
          side: visit.scenery.boxSide,
          volume: formatNumber(visit.scenery.boxVolume),
        }),
      );
    if (JSON.stringify(frame.hud) !== JSON.stringify(this.hud.peek())) this.hud.value = frame.hud;
    this.frame = frame;
    this.measure(frame, now, performance.now() - began);
    dispatchEvent(new CustomEvent("voxel:frame", { detail: frame }));
  }

  private takePictures({ stats, hud, drawnRadius }: Frame, now: number): void {
    const { canvas, home } = this.parts;
    if (this.controls.wantsPhoto) savePhoto(canvas);
    this.controls.wantsPhoto = false;
    // The fog takes a moment to draw back from ground that has just come.
    if (!hud.arrived || (stats.columnsWaiting > 0 && drawnRadius < 100))
      this.thumbnailDueAt = Math.max(this.thumbnailDueAt, now + 1500);
    if (home === "" || now < this.thumbnailDueAt) return;
    this.thumbnailDueAt = now + thumbnailEveryMs;
    sendThumbnail(canvas, home);
  }

  private measure(frame: Frame, now: number, scriptMs: number): void {
    const { tally } = this;
    ++tally.frames;
    tally.scriptMs += scriptMs;
    if (now - tally.since < readingsEveryMs) return;
    const { triangles } = this.renderer.info.render;
    this.readings.value = {
      frame,
      frameMs: (now - tally.since) / tally.frames,
      scriptMs: tally.scriptMs / tally.frames,
      triangles,
    };
    this.tally = { since: now, frames: 0, scriptMs: 0 };
  }
}
