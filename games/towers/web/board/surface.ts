import { pixelDensity } from "#web/base/preferences";
import { paint } from "#web/engine/drawing";
import type { Board } from "../client";
import { at, type Brush, stamp } from "./art";
import { BoardCamera } from "./camera";
import { castlesOf, paintGround } from "./ground";

/** Two canvases that fill an element: the ground, painted only when the camera moves, and what is on it. */
export class Surface {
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

  /** Clears the upper canvas, and hands over a brush that is in the view's px. */
  draw(draw: (brush: Brush) => void): void {
    const { viewport, origin, scale } = this.camera;
    const outlook = [viewport.x, viewport.y, origin.x, origin.y, scale, pixelDensity()].join();
    if (outlook !== this.painted) this.repaint();
    this.painted = outlook;
    const brush = this.brushOf(this.figures);
    brush.clearRect(0, 0, viewport.x, viewport.y);
    at(brush, origin, () => {
      brush.scale(scale, scale);
      brush.lineCap = brush.lineJoin = "round";
      draw(brush);
    });
  }

  private repaint(): void {
    this.density = pixelDensity();
    for (const canvas of [this.ground, this.figures]) {
      canvas.width = this.camera.viewport.x * this.density;
      canvas.height = this.camera.viewport.y * this.density;
    }
    paintGround(this.brushOf(this.ground), this.camera);
  }

  private brushOf(canvas: HTMLCanvasElement): Brush {
    const brush = canvas.getContext("2d") as Brush;
    brush.setTransform(this.density, 0, 0, this.density, 0, 0);
    return brush;
  }
}

/** A small picture of a map. */
export function thumbnail(board: Board, width: number, height: number): HTMLCanvasElement {
  const camera = new BoardCamera(board, false);
  camera.fitBoard({ x: width, y: height });
  return paint({ width, height }, 1, (brush) => {
    paintGround(brush, camera);
    brush.translate(camera.origin.x, camera.origin.y);
    brush.scale(camera.scale, camera.scale);
    for (const { x, y } of castlesOf(camera)) stamp(brush, "castle", x, y);
  });
}
