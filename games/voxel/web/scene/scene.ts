import {
  Color,
  ColorManagement,
  type DataArrayTexture,
  LinearSRGBColorSpace,
  PerspectiveCamera,
  Scene,
  Vector2,
  WebGLRenderer,
} from "three";
import { reducedMotion } from "#web/base/preferences";
import { ease } from "#web/engine/drawing";
import { fullDensity, pixelDensity } from "#web/engine/quality";
import { isAccelerated } from "#web/engine/webgl";
import type { Art } from "../art";
import type { Client, Frame, Scenery } from "../client";
import type { Reports } from "../reports";
import { Atmosphere } from "./atmosphere";
import { Avatars } from "./avatars";
import { Debris } from "./debris";
import { Effects } from "./effects";
import { Ghost } from "./ghost";
import { GpuTerrain } from "./gpu-terrain";
import { NameTags } from "./name-tags";
import { Outline } from "./outline";
import { PlotBorders } from "./plot-borders";
import { RollbackMarks } from "./rollback-marks";
import { SignTexts } from "./sign-texts";
import { Sky } from "./sky";
import { SoftwareTerrain } from "./software-terrain";
import { disposeTree } from "./solids";
import { type Terrain, texelsOf, textureArray } from "./terrain";

// Blend in sRGB, with no colour management: the textures and palettes were chosen that way.
ColorManagement.enabled = false;

const fieldOfView = 72;
/** The minimum horizontal field of view in degrees, which matters in portrait. */
const minHorizontalFov = 52;
/**
 * In radians, and too little to see. A player may arrive looking exactly along a diagonal, with corners of the sky and
 * of blocks in the eye's own plane, and WebGL in software smears such faces over the view.
 */
const yawOffset = 0.002;
const dimmest = new Color(0.4, 0.4, 0.46);

export function openRenderer(canvas: HTMLCanvasElement): WebGLRenderer {
  const renderer = new WebGLRenderer({ canvas, antialias: isAccelerated() });
  renderer.outputColorSpace = LinearSRGBColorSpace;
  return renderer;
}

/** The three.js scene of one world. */
export class WorldScene {
  readonly terrain: Terrain;
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(fieldOfView, 1, 0.08, 6000);
  private readonly atmosphere: Atmosphere;
  private readonly textures: DataArrayTexture;
  private readonly nameTags: NameTags;
  private readonly sky: Sky;
  private readonly avatars: Avatars;
  private readonly debris: Debris;
  private readonly ghost: Ghost;
  private readonly effects: Effects | undefined;
  private readonly target = new Outline("#14100c");
  private readonly selection = new Outline("#ffe14a", 0.24);
  private readonly signs = new SignTexts();
  private readonly borders = new PlotBorders();
  private readonly rollback = new RollbackMarks();
  private size = "";
  private fovBoost = 0;

  constructor(
    private readonly renderer: WebGLRenderer,
    scenery: Scenery,
    art: Art,
    client: Client,
    private readonly reports: Reports,
  ) {
    this.atmosphere = new Atmosphere(scenery.unlitDistance * scenery.chunkSide);
    this.sky = new Sky(this.atmosphere);
    const texels = texelsOf(art.images);
    this.textures = textureArray(texels);
    if (isAccelerated()) {
      this.effects = new Effects(renderer, this.scene, this.sky, this.textures, this.atmosphere);
      this.terrain = new GpuTerrain(scenery, this.effects, this.atmosphere);
    } else {
      this.terrain = new SoftwareTerrain(client, scenery, texels, this.atmosphere);
    }
    this.nameTags = new NameTags(renderer.domElement, scenery.playerHeight);
    this.avatars = new Avatars(scenery.playerHeight);
    this.debris = new Debris(art.images);
    this.ghost = new Ghost(this.textures, () => client.clipboardModel());
    this.scene.add(this.terrain.layer, this.sky, this.avatars, this.debris.layer);
    this.scene.add(this.target, this.selection, this.ghost, this.signs, this.borders, this.rollback);
  }

  /** A `bare` picture has no outlines, and no paste preview. A photo is bare, and has every pixel at any quality. */
  draw(
    frame: Frame,
    seconds: number,
    { isHudHidden, isPhoto }: Record<"isHudHidden" | "isPhoto", boolean>,
  ): void {
    const bare = isHudHidden || isPhoto;
    this.atmosphere.update(frame, seconds);
    const { skyLight, sunLight } = this.atmosphere.uniforms;
    const light = skyLight.value.clone().add(sunLight.value).lerp(dimmest, 0.25);
    this.sky.update(frame, seconds);
    this.avatars.update(frame, light, seconds);
    this.debris.update(frame, light, seconds);
    this.target.show(bare || frame.paste ? null : frame.target);
    this.selection.show(bare ? null : frame.selection);
    this.ghost.show(bare ? null : frame.paste);
    this.signs.show(this.reports.signs.peek());
    this.borders.show(bare ? [] : (this.reports.directory.peek()?.plots ?? []), frame.eye);
    this.rollback.show(bare ? undefined : this.reports.rollback.peek());
    this.resize(isPhoto);
    this.aim(frame, seconds);
    this.terrain.update(frame, this.camera, this.renderer.getDrawingBufferSize(new Vector2()));
    this.effects?.render(this.camera);
    this.renderer.render(this.scene, this.camera);
    this.nameTags.update(frame, this.camera);
  }

  dispose(): void {
    this.terrain.dispose();
    this.effects?.dispose();
    this.textures.dispose();
    this.nameTags.dispose();
    this.signs.show([]);
    disposeTree(this.scene);
  }

  private resize(isPhoto: boolean): void {
    // Software never has the time for a dense screen's pixels.
    const density = isPhoto
      ? fullDensity()
      : pixelDensity() / (isAccelerated() ? 1 : Math.max(1, fullDensity()));
    const size = `${innerWidth} ${innerHeight} ${density}`;
    if (size !== this.size) this.renderer.setDrawingBufferSize(innerWidth, innerHeight, density);
    this.size = size;
  }

  private aim({ eye, yaw, pitch, speed }: Frame, seconds: number): void {
    const { camera } = this;
    this.fovBoost = ease(this.fovBoost, speed > 1.15 && !reducedMotion.value ? 8 : 0, seconds, 0.12);
    camera.aspect = innerWidth / innerHeight;
    const upright = (360 / Math.PI) * Math.atan(Math.tan((minHorizontalFov * Math.PI) / 360) / camera.aspect);
    camera.fov = Math.max(fieldOfView, upright) + this.fovBoost;
    camera.updateProjectionMatrix();
    camera.position.copy(eye);
    camera.rotation.set(pitch, yaw + Math.PI + yawOffset, 0, "YXZ");
  }
}
