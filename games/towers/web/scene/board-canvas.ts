import { pixelDensity } from "#web/base/preferences";
import { paint } from "#web/engine/drawing";
import type { Board } from "../client";
import { at, type Context2D, drawSprite } from "./art";
import { BoardCamera } from "./camera";
import { castlesOf, paintGround } from "./ground";

/** Two canvases that fill an element: the ground, repainted only when the camera moves, and everything on it. */
export class BoardCanvas {
  readonly camera: BoardCamera;
  private readonly ground = document.createElement("canvas");
  private readonly figures = document.createElement("canvas");
  private painted = "";
  private density = 1;

  constructor(element: HTMLElement, board: Board, until: AbortSignal, { mayTurn = true } = {}) {
    this.camera = new BoardCamera(board, mayTurn);
    element.prepend(this.ground, this.figures);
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

  /** Clears the upper canvas, and calls `draw` with its context in view space. */
  draw(draw: (ctx: Context2D) => void): void {
    const { viewport, origin, scale } = this.camera;
    const viewKey = [viewport.x, viewport.y, origin.x, origin.y, scale, pixelDensity()].join();
    if (viewKey !== this.painted) this.repaint();
    this.painted = viewKey;
    const ctx = this.contextOf(this.figures);
    ctx.clearRect(0, 0, viewport.x, viewport.y);
    at(ctx, origin, () => {
      ctx.scale(scale, scale);
      ctx.lineCap = ctx.lineJoin = "round";
      draw(ctx);
    });
  }

  private repaint(): void {
    this.density = pixelDensity();
    for (const canvas of [this.ground, this.figures]) {
      canvas.width = this.camera.viewport.x * this.density;
      canvas.height = this.camera.viewport.y * this.density;
    }
    paintGround(this.contextOf(this.ground), this.camera);
  }

  private contextOf(canvas: HTMLCanvasElement): Context2D {
    const ctx = canvas.getContext("2d") as Context2D;
    ctx.setTransform(this.density, 0, 0, this.density, 0, 0);
    return ctx;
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
