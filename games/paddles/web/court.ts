import type { ViewT } from "#generated/paddles_generated";

export const colours = ["#6cc4ff", "#ffa03a"];
/** The canvas shows the court, from -1 to 1, and a margin for the ball and each paddle. */
export const extent = 1.12;
const radius = 0.035;

export function drawCourt(canvas: HTMLCanvasElement, view: ViewT): void {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const middle = canvas.width / 2;
  const scale = middle / extent;
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  // Seat 1 sees the court mirrored, so that each player is at the bottom.
  context.setTransform(scale, 0, 0, view.viewer === 1 ? -scale : scale, middle, middle);
  context.fillStyle = "#1f4d47";
  context.fillRect(-1 - radius, -extent, 2 + 2 * radius, 2 * extent);

  context.lineCap = "round";
  const line = (colour: string, thickness: number, x: number, y: number, length: number): void => {
    context.strokeStyle = colour;
    context.lineWidth = thickness;
    context.stroke(new Path2D(`M${x - length / 2} ${y}h${length}`));
  };
  for (let dash = -4; dash <= 4; ++dash) line("#fbf1e455", 0.012, dash * 0.22, 0, 0.1);
  for (const [seat, x] of view.paddleX.entries())
    line(
      colours[seat] ?? "",
      2 * radius,
      x,
      (1 - 2 * seat) * (1 + 2 * radius),
      view.paddleWidth - 2 * radius,
    );
  line("#fbf1e4", 2 * radius, view.ballX, view.ballY, 0.001);
}
