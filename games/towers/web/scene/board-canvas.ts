import { openContext, paint } from "#web/engine/drawing";
import { Surface } from "#web/engine/surface";
import type { Board } from "../client";
import { at, type Context2D, drawSprite } from "./art";
import { BoardCamera } from "./camera";
import { castlesOf, paintGround } from "./ground";

/** A canvas that fills an element. Its ground is a picture, painted again only when the camera moves. */
export class BoardCanvas {
  readonly camera: BoardCamera;
  private readonly surface = new Surface(document.createElement("canvas"));
  private readonly ground = openContext(document.createElement("canvas"), { alpha: false });
  private painted = "";
  private withDevices = true;

  constructor(element: HTMLElement, board: Board, until: AbortSignal, { mayTurn = true } = {}) {
    this.camera = new BoardCamera(board, mayTurn);
    element.prepend(this.surface.element);
    const fit = (): void =>
      this.camera.fitBoard({ x: element.clientWidth || 1, y: element.clientHeight || 1 });
    const observer = new ResizeObserver(fit);
    observer.observe(element);
    fit();
    until.addEventListener("abort", () => observer.disconnect());
  }

  setBoard(board: Board): void {
    const before = this.camera.board;
    this.camera.board = board;
    if (board.columns !== before.columns || board.rows !== before.rows)
      this.camera.fitBoard(this.camera.viewport);
    if (board.text !== before.text) this.painted = "";
  }

  /** For a scene, which draws them in their present state. */
  leaveOutDevices(): void {
    this.withDevices = false;
    this.painted = "";
  }

  /** Draws the ground, and calls `draw` with the context in view space. */
  draw(draw: (ctx: Context2D) => void): void {
    const isResized = this.surface.beginFrame();
    const { viewport, origin, scale } = this.camera;
    const { ctx, density } = this.surface;
    const viewKey = [viewport.x, viewport.y, origin.x, origin.y, scale].join();
    if (isResized || viewKey !== this.painted) this.repaint();
    this.painted = viewKey;
    ctx.drawImage(this.ground.canvas, 0, 0);
    ctx.scale(density, density);
    at(ctx, origin, () => {
      ctx.scale(scale, scale);
      ctx.lineCap = ctx.lineJoin = "round";
      draw(ctx);
    });
  }

  private repaint(): void {
    const { ctx, density } = this.surface;
    Object.assign(this.ground.canvas, { width: ctx.canvas.width, height: ctx.canvas.height });
    this.ground.scale(density, density);
    paintGround(this.ground, this.camera, { withDevices: this.withDevices });
  }
}

/** A small picture of a map. */
export function thumbnail(board: Board, width: number, height: number): HTMLCanvasElement {
  const camera = new BoardCamera(board, false);
  camera.fitBoard({ x: width, y: height });
  return paint({ width, height }, 1, (ctx) => {
    paintGround(ctx, camera);
    ctx.translate(camera.origin.x, camera.origin.y);
    ctx.scale(camera.scale, camera.scale);
    for (const { x, y } of castlesOf(camera)) drawSprite(ctx, "castle", x, y);
  });
}
