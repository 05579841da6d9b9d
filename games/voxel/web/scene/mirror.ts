// A planar reflection in the sea. The scene is drawn a second time, small, from as far under the surface as the eye
// is above it. The near plane of that camera is tilted to lie in the surface (Lengyel, 2005), so that nothing under
// the water is drawn.

import {
  PerspectiveCamera,
  type Scene,
  type Texture,
  Vector2,
  Vector3,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";

/** The y of the surface of every sea and river: the top of the block at y 0, less what blocks.glsl.ts lowers it. */
const seaSurface = 0.88;
/** The picture has at most this many rows. */
const mostRows = 540;

export class Mirror {
  readonly uniforms = {
    mirror: { value: null as Texture | null },
    screenSize: { value: new Vector2() },
    seaFromEye: { value: 0 },
    mirrorStrength: { value: 0 },
  };
  readonly camera = new PerspectiveCamera();
  private readonly target = new WebGLRenderTarget();

  /** Water shows only the sky, until the next `render`. */
  clear(): void {
    this.uniforms.mirror.value = null;
    this.uniforms.mirrorStrength.value = 0;
  }

  /** False if the eye is not above the sea. */
  aim(eye: PerspectiveCamera): boolean {
    const height = eye.position.y - seaSurface;
    if (height < 0.05) return false;
    this.uniforms.seaFromEye.value = -height;
    const { camera } = this;
    camera.position.copy(eye.position).setY(seaSurface - height);
    camera.rotation.set(-eye.rotation.x, eye.rotation.y, 0, eye.rotation.order);

    const up = new Vector3(0, 1, 0).applyQuaternion(camera.quaternion.clone().invert());
    const plane = new Vector4(up.x, up.y, up.z, -height);
    const farCorner = new Vector4(Math.sign(up.x), Math.sign(up.y), 1, 1).applyMatrix4(
      eye.projectionMatrixInverse,
    );
    const reach = plane.dot(farCorner);
    // Looking straight up, no water is in view.
    if (reach <= 0) return false;
    plane.multiplyScalar(2 / reach);
    const { elements } = camera.projectionMatrix.copy(eye.projectionMatrix);
    [elements[2], elements[6], elements[10], elements[14]] = [plane.x, plane.y, plane.z + 1, plane.w];
    return true;
  }

  render(renderer: WebGLRenderer, scene: Scene): void {
    const { mirror, screenSize, mirrorStrength } = this.uniforms;
    const { x: width, y: height } = renderer.getDrawingBufferSize(screenSize.value);
    const scale = Math.min(0.5, mostRows / height);
    this.target.setSize(Math.ceil(width * scale), Math.ceil(height * scale));
    renderer.setRenderTarget(this.target);
    renderer.render(scene, this.camera);
    renderer.setRenderTarget(null);
    mirror.value = this.target.texture;
    mirrorStrength.value = 1;
  }

  dispose(): void {
    this.target.dispose();
  }
}
