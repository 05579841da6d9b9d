import { signal } from "@preact/signals";
import { paint } from "#shell/drawing";
import type { Piece, Stage } from "../wire";

export type Brush = CanvasRenderingContext2D;

const flipAcross = 1 << 31;
const flipDown = 1 << 30;
const flipDiagonal = 1 << 29;
const idBits = flipDiagonal - 1;

/** The game's own tiles and a map's. Drawing is in cells. */
export class Pictures {
  /** Counts the images that have been decoded. */
  readonly loaded = signal(0);
  private readonly images = new Map<number, ImageBitmap>();
  private readonly icons = new Map<number, string>();
  private readonly whites = new Map<number, HTMLCanvasElement>();
  private parts = new Map<number, Stage["pictures"][number]>();
  private names: string[] = [];
  private pieces: Uint8Array<ArrayBuffer>[] = [];

  setStage(stage: Stage): void {
    this.parts = new Map(stage.pictures.map((picture) => [picture.id, picture]));
    this.names = stage.sprites.split(" ");
    this.pieces = [];
    if (!this.images.has(0)) this.decode(0, [Uint8Array.from(stage.sheet)]);
  }

  addPiece({ image, bytes, last }: Piece): void {
    this.pieces.push(Uint8Array.from(bytes));
    if (last) this.decode(image, this.pieces.splice(0));
  }

  named(name: string): number {
    return this.names.indexOf(name) + 1;
  }

  nameOf(id: number): string {
    return this.names[id - 1] ?? "";
  }

  /** The picture if it can be drawn, and otherwise its stand-in. */
  or(id: number, standIn: number): number {
    return this.images.has(this.parts.get(id & idBits)?.image ?? -1) ? id : standIn;
  }

  draw(brush: Brush, id: number, left: number, top: number): void {
    const part = this.parts.get(id & idBits);
    const image = part && this.images.get(part.image);
    if (!part || !image) return;
    const { x, y, width, height, across, down } = part;
    if (id === (id & idBits)) {
      brush.drawImage(image, x, y, width, height, left, top + 1 - down, across, down);
      return;
    }
    const [wide, tall] = id & flipDiagonal ? [down, across] : [across, down];
    brush.save();
    brush.translate(left + wide / 2, top + 1 - tall / 2);
    brush.scale(id & flipAcross ? -1 : 1, id & flipDown ? -1 : 1);
    if (id & flipDiagonal) brush.transform(0, 1, 1, 0, 0, 0);
    brush.drawImage(image, x, y, width, height, -across / 2, -down / 2, across, down);
    brush.restore();
  }

  /** Its shape in white, for the moment of a hit. */
  flash(brush: Brush, id: number, left: number, top: number): void {
    const white = this.whites.get(id) ?? this.alone(id, "#fff");
    if (this.images.has(0)) this.whites.set(id, white);
    brush.drawImage(white, left, top, 1, 1);
  }

  /** A URL for an `img`. A component that asks for one is drawn again when the sheet has loaded. */
  icon(id: number): string | undefined {
    if (this.loaded.value === 0 || !this.images.has(0)) return undefined;
    if (!this.icons.has(id)) this.icons.set(id, this.alone(id).toDataURL());
    return this.icons.get(id);
  }

  private alone(id: number, colour?: string): HTMLCanvasElement {
    return paint({ width: 1, height: 1 }, 32, (brush) => {
      brush.imageSmoothingEnabled = false;
      this.draw(brush, id, 0, 0);
      if (!colour) return;
      brush.globalCompositeOperation = "source-in";
      brush.fillStyle = colour;
      brush.fillRect(0, 0, 1, 1);
    });
  }

  private decode(number: number, pieces: BlobPart[]): void {
    createImageBitmap(new Blob(pieces)).then(
      (image) => {
        this.images.set(number, image);
        this.loaded.value += 1;
      },
      () => console.warn(`image ${number} is damaged, so stand-ins are drawn`),
    );
  }
}
