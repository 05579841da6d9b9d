import wasmUrl from "wasm:voxel";
import { signal } from "@preact/signals";
import type { WebGLRenderer } from "three";
import { Action, BattlePhase, Refusal, Saving } from "#generated/voxel_generated";
import type { Lifetime } from "#web/base/lifetime";
import { reducedMotion } from "#web/base/preferences";
import type { FramePresenter, FrameTime } from "#web/engine/frame-loop";
import { publishIfChanged } from "#web/engine/hud-state";
import { compileWasm } from "#web/engine/wasm-bridge";
import { isAccelerated } from "#web/engine/webgl";
import { formatFixed, formatNumber } from "#web/text/catalogue";
import { toast } from "#web/ui/toasts";
import { Art } from "./art";
import { Client, type Frame, type Hud, type Place, type Scenery } from "./client";
import { Controls } from "./controls";
import { download, savePhoto, sendThumbnail } from "./downloads";
import { t } from "./messages";
import { furthestView, viewDistance } from "./preferences";
import { type Plot, Reports } from "./reports";
import { openRenderer, WorldScene } from "./scene/scene";
import { playSounds } from "./sounds";
import { WorkerPool } from "./worker-pool";

interface Parts {
  canvas: HTMLCanvasElement;
  home: string;
  onLockLost(): void;
  lifetime: Lifetime;
}

export interface LoadedWorld {
  scenery: Scenery;
  art: Art;
  scene: WorldScene;
  workers: WorkerPool;
}

declare global {
  interface WindowEventMap {
    /** Follows each frame that is drawn. Browser tests watch it. */
    "voxel:frame": CustomEvent<Frame>;
  }
}

const dayEveryMs = 250;
const thumbnailEveryMs = 20_000;

const megabytes = (bytes: number): string => formatFixed(bytes / 2 ** 20, 1);

/** Turns frames into a picture, sounds and what the HUD shows, and keeps the meshing workers busy. */
export class Presenter implements FramePresenter<Scenery, Frame> {
  readonly controls: Controls;
  readonly world = signal<LoadedWorld | undefined>(undefined);
  readonly loadError = signal<string | undefined>(undefined);
  /** It changes only when the HUD would look different. */
  readonly hud = signal<Hud | undefined>(undefined);
  /** The time of day, from 0 to 1. It is updated a few times a second. */
  readonly day = signal(0);
  readonly reports = new Reports();
  /** That the player is in. */
  readonly plot = signal<Plot | undefined>(undefined);
  /** Of the sign that is being written. */
  signPlace: Place = { x: 0, y: 0, z: 0 };
  /** The last that was drawn. */
  frame: Frame | undefined;

  private readonly renderer: WebGLRenderer;
  private dayDueAt = 0;
  private thumbnailDueAt = 0;

  static async start(parts: Parts): Promise<Presenter> {
    return new Presenter(await Client.start(), await compileWasm(wasmUrl), parts);
  }

  private constructor(
    readonly client: Client,
    private readonly module: WebAssembly.Module,
    private readonly parts: Parts,
  ) {
    const { canvas, lifetime } = parts;
    this.renderer = openRenderer(canvas);
    this.controls = new Controls(canvas, parts.onLockLost, lifetime.signal);
    lifetime.atEnd(() => {
      this.closeWorld();
      this.renderer.dispose();
    });
  }

  /** The world's id, if it is this player's. */
  get ownWorld(): string {
    return this.parts.home;
  }

  async exportBox(): Promise<void> {
    const [model, world] = [this.client.boxModel(), this.world.peek()];
    if (!model?.faces.length || !world) return toast(t(model ? "export.empty" : "export.far"));
    download(await (await import("./gltf")).toGltf(model, world.art), "glb");
  }

  private closeWorld(): void {
    this.world.peek()?.workers.terminate();
    this.world.peek()?.scene.dispose();
    this.world.value = undefined;
    this.reports.clear();
  }

  begin(scenery: Scenery): void {
    if (this.hud.peek()?.saving === Saving.UnderWay && !scenery.watching) toast(t("interrupted"));
    this.closeWorld();
    this.loadError.value = scenery.loadError ?? undefined;
    if (scenery.loadError !== null) return;
    if (scenery.watching) this.controls.turnOff();
    const textures = scenery.textures.map(({ name }) => name);
    const art = new Art(textures, (item) => this.client.itemModel(item));
    const scene = new WorldScene(this.renderer, scenery, art, this.client, this.reports);
    const setup = {
      module: this.module,
      matchInfo: this.client.matchInfoMessage,
      meshesTiles: isAccelerated(),
    };
    const workers = new WorkerPool(this.client, setup, scene.terrain, this.parts.lifetime);
    furthestView.value = scenery.furthestView;
    this.world.value = { scenery, art, scene, workers };
  }

  readInput({ now, seconds }: FrameTime): void {
    const world = this.world.peek();
    if (!world) return;
    const { client, controls } = this;
    for (let report = client.nextReport(); report; report = client.nextReport()) this.reports.receive(report);
    client.act(Action.SetViewDistance, viewDistance.peek());
    client.act(Action.SetOrbit, Number(!reducedMotion.peek()));
    client.advance(seconds, controls.takeIntent());
    if (!world.scenery.watching) for (const action of controls.takeActions(now)) client.act(...action);
    const horizon = client.horizon.update(isAccelerated());
    if (horizon) world.scene.terrain.horizon?.arrange(horizon);
    world.workers.dispatchJobs();
  }

  draw(frame: Frame, { now, seconds }: FrameTime): void {
    const world = this.world.peek();
    if (!world) return;
    const { controls } = this;
    world.scene.draw(frame, seconds, { isHudHidden: controls.hidden.peek(), isPhoto: controls.wantsPhoto });
    if (!world.scenery.watching) this.takePictures(frame, now);
    playSounds(frame, this.frame);
    if (frame.refusal !== Refusal.None)
      toast(
        t.named(`refusal.${Refusal[frame.refusal]}`, {
          side: world.scenery.boxSide,
          volume: formatNumber(world.scenery.boxVolume),
        }),
      );
    controls.pasting = frame.hud.pasting;
    this.updatePanels(frame);
    this.frame = frame;
    if (now >= this.dayDueAt) {
      this.day.value = frame.day;
      this.dayDueAt = now + dayEveryMs;
    }
    dispatchEvent(new CustomEvent("voxel:frame", { detail: frame }));
  }

  private updatePanels({ hud, eye, sign }: Frame): void {
    const { controls, reports } = this;
    publishIfChanged(this.hud, hud);
    const holds = ({ area: { min, max } }: Plot): boolean =>
      eye.x >= min.x && eye.x < max.x && eye.z >= min.z && eye.z < max.z;
    this.plot.value = reports.directory.peek()?.plots.find(holds);
    const battle = reports.battle.peek();
    controls.voting = battle?.phase === BattlePhase.Tour && battle.joined;
    if (!sign) return;
    this.signPlace = sign;
    controls.showPanel("sign");
  }

  private takePictures({ stats, hud, drawnRadius }: Frame, now: number): void {
    const { canvas, home } = this.parts;
    if (this.controls.wantsPhoto) savePhoto(canvas);
    this.controls.wantsPhoto = false;
    // Wait for the fog to recede from terrain that has just loaded.
    if (!hud.arrived || (stats.columnsWaiting > 0 && drawnRadius < 100))
      this.thumbnailDueAt = Math.max(this.thumbnailDueAt, now + 1500);
    if (home === "" || this.reports.battle.peek() || now < this.thumbnailDueAt) return;
    this.thumbnailDueAt = now + thumbnailEveryMs;
    sendThumbnail(canvas, home);
  }

  debugLines(): string[] {
    const world = this.world.peek();
    if (!world || !this.frame) return [];
    const { feet, columnsDrawn, columnsWaiting, editedChunks, blockBytes, aimedAt } = this.frame.stats;
    const { horizonRadius, tilesWaiting } = this.frame.stats;
    const { chunkSide, top, bottom, seed } = world.scenery;
    const chunks = (columnsDrawn * (top - bottom)) / chunkSide;
    return [
      t("stats.place", { x: formatFixed(feet.x, 1), y: formatFixed(feet.y, 1), z: formatFixed(feet.z, 1) }),
      t("stats.triangles", {
        triangles: formatNumber(this.renderer.info.render.triangles + world.scene.terrain.ownTriangles),
      }),
      t("stats.chunks", { chunks, waiting: columnsWaiting, edited: editedChunks }),
      t("stats.horizon", { blocks: formatNumber(horizonRadius), waiting: tilesWaiting }),
      t("stats.memory", { blocks: megabytes(blockBytes), meshes: megabytes(world.scene.terrain.bytes) }),
      t("stats.seed", { seed }),
      aimedAt,
    ];
  }
}
