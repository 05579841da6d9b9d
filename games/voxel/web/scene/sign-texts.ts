import { CanvasTexture, Group, Mesh, MeshBasicMaterial, PlaneGeometry } from "three";
import { paint } from "#web/engine/drawing";
import type { Sign } from "../reports";

const board = { width: 320, height: 180, margin: 12 };
/** From the board, to avoid z-fighting. */
const gap = 0.006;

function wrap(text: string, fits: (line: string) => boolean): string[] {
  const lines = [""];
  // A word that is too long for a line, as Chinese text is, breaks anywhere.
  for (const piece of text.split(/(?<=\s)/).flatMap((word) => (fits(word) ? [word] : [...word]))) {
    const longer = lines[lines.length - 1] + piece;
    if (fits(longer.trim())) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines.map((line) => line.trim());
}

/** In the largest type that fits. */
function lettering(text: string): HTMLCanvasElement {
  return paint(board, 1, (ctx) => {
    const fits = (line: string): boolean => ctx.measureText(line).width <= board.width - 2 * board.margin;
    let [px, lines] = [68, [text]];
    do {
      px -= 4;
      ctx.font = `900 ${px}px ${getComputedStyle(document.body).fontFamily}`;
      lines = wrap(text, fits);
    } while (
      px > 16 &&
      (lines.length * px > board.height - 2 * board.margin || (px > 36 && !text.split(/\s/).every(fits)))
    );
    Object.assign(ctx, { fillStyle: "#24160a", textAlign: "center", textBaseline: "middle" });
    for (const [row, line] of lines.entries())
      ctx.fillText(line, board.width / 2, board.height / 2 + px * (row - (lines.length - 1) / 2));
  });
}

function plate({ text, board: { min, max }, facing }: Sign): Mesh<PlaneGeometry, MeshBasicMaterial> {
  const material = new MeshBasicMaterial({
    map: new CanvasTexture(lettering(text)),
    transparent: true,
    depthWrite: false,
  });
  const [x, z] = [max.x - min.x, max.z - min.z];
  const mesh = new Mesh(new PlaneGeometry(Math.max(x, z), max.y - min.y), material);
  mesh.position.copy(min).add(max).multiplyScalar(0.5);
  mesh.rotation.y = ((1 - facing) * Math.PI) / 2;
  return mesh.translateZ(Math.min(x, z) / 2 + gap);
}

/** The text on the signs nearby. The boards are blocks. */
export class SignTexts extends Group {
  private readonly plates = new Map<string, ReturnType<typeof plate>>();
  private shown: Sign[] = [];

  constructor() {
    super();
    this.renderOrder = 1;
  }

  show(signs: Sign[]): void {
    if (signs === this.shown) return;
    this.shown = signs;
    const wanted = new Map(signs.map((sign) => [JSON.stringify(sign), sign]));
    for (const [key, mesh] of this.plates) {
      if (wanted.delete(key)) continue;
      for (const part of [mesh.geometry, mesh.material, mesh.material.map]) part?.dispose();
      this.remove(mesh);
      this.plates.delete(key);
    }
    for (const [key, sign] of wanted) {
      const mesh = plate(sign);
      this.plates.set(key, mesh);
      this.add(mesh);
    }
  }
}
