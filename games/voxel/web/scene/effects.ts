import {
  type DataArrayTexture,
  GLSL3,
  type PerspectiveCamera,
  RawShaderMaterial,
  type Scene,
  type ShaderMaterialParameters,
  type WebGLRenderer,
} from "three";
import { type Quality, quality } from "#web/engine/quality";
import { showsEffects } from "../preferences";
import type { Atmosphere } from "./atmosphere";
import { Mirror } from "./mirror";
import { type ShadowSize, Shadows } from "./shadows";
import type { Sky } from "./sky";

interface Level {
  shadows?: ShadowSize;
  mirror?: true;
}

const levels: Record<Quality, Level> = {
  low: {},
  medium: { shadows: { texels: 1024, radius: 64 } },
  high: { shadows: { texels: 2048, radius: 120 }, mirror: true },
};

/** Shadows and reflections, as far as the quality allows. What is off is left out of the terrain's shaders. */
export class Effects {
  private readonly shadows: Shadows;
  private readonly mirror = new Mirror();
  private readonly materials: RawShaderMaterial[] = [];
  private level = levels.low;
  private hasDrawnWater = false;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly scene: Scene,
    private readonly sky: Sky,
    private readonly textures: DataArrayTexture,
    private readonly atmosphere: Atmosphere,
  ) {
    this.shadows = new Shadows(textures);
  }

  /** A material for terrain, with the uniforms that all of those share. It is disposed of with this. */
  material(own: ShaderMaterialParameters): RawShaderMaterial {
    const { atmosphere, shadows, mirror, textures } = this;
    const shared = { ...atmosphere.uniforms, ...shadows.uniforms, ...mirror.uniforms };
    const uniforms = { ...shared, textures: { value: textures }, ...own.uniforms };
    const material = new RawShaderMaterial({ glslVersion: GLSL3, ...own, uniforms });
    this.materials.push(material);
    return material;
  }

  /** Meshes with water call it as they are drawn. With none in view, the next frame draws no reflection. */
  readonly noteWater = (): void => {
    this.hasDrawnWater = true;
  };

  noteColumn(x: number, z: number): void {
    this.shadows.noteColumn(x, z);
  }

  /** Just before the scene is drawn. */
  render(camera: PerspectiveCamera): void {
    this.setLevel(levels[showsEffects.peek() ? quality.peek() : "low"]);
    const { renderer, scene, shadows, mirror, level } = this;
    const { sun, murkiness } = this.atmosphere.uniforms;
    if (level.shadows) shadows.render(renderer, scene, camera.position, sun.value, level.shadows);
    mirror.clear();
    if (level.mirror && this.hasDrawnWater && murkiness.value < 0.9 && mirror.aim(camera)) {
      const water = this.materials.filter(({ transparent }) => transparent);
      for (const material of water) material.visible = false;
      shadows.lookFrom(mirror.camera.position);
      this.sky.surround(mirror.camera.position);
      mirror.render(renderer, scene);
      this.sky.surround(camera.position);
      for (const material of water) material.visible = true;
    }
    this.hasDrawnWater = false;
    shadows.lookFrom(camera.position);
  }

  dispose(): void {
    for (const part of [this.shadows, this.mirror, ...this.materials]) part.dispose();
  }

  private setLevel(level: Level): void {
    if (level === this.level) return;
    this.level = level;
    if (!level.shadows) this.shadows.release();
    for (const material of this.materials) {
      // three.js leaves out a define that is false.
      Object.assign(material.defines, {
        SHADOWS: level.shadows ? "" : false,
        MIRROR: level.mirror ? "" : false,
      });
      material.needsUpdate = true;
    }
  }
}
