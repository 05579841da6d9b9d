import { signal } from "@preact/signals";
import type { Vector } from "#web/base/vector";
import { paint } from "#web/engine/drawing";
import { paintKind } from "#web/engine/kind-art";
import { allLooks, type Look, lookOf } from "#web/engine/looks";
import { toast } from "#web/ui/toasts";
import { t } from "../messages";
import { themeKey } from "../theme-key";
import type { FloorInfo, Piece } from "../wire";

export type Context2D = CanvasRenderingContext2D;

const flipAcross = 1 << 31;
const flipDown = 1 << 30;
const flipDiagonal = 1 << 29;
const idBits = flipDiagonal - 1;
/** The pictures of a pack's kinds are numbered from here, between the game's own and a map's. */
const firstOfPack = 1024;
const untinted = 0xffffff;

type Sheet = ImageBitmap | HTMLCanvasElement;
type Part = FloorInfo["pictures"][number];

/** A copy of a part of an image, with each pixel changed. A colour is 0xRRGGBBAA. */
function recoloured(
  image: Sheet,
  { x, y, width, height }: Pick<Part, "x" | "y" | "width" | "height">,
  change: (colour: number) => number,
): HTMLCanvasElement {
  return paint({ width, height }, 1, (ctx) => {
    ctx.drawImage(image, -x, -y);
    const pixels = ctx.getImageData(0, 0, width, height);
    const colours = new DataView(pixels.data.buffer);
    for (let at = 0; at < colours.byteLength; at += 4) colours.setUint32(at, change(colours.getUint32(at)));
    ctx.putImageData(pixels, 0, 0);
  });
}

const allOf = ({ width, height }: Sheet) => ({ x: 0, y: 0, width, height });

function without(image: Sheet, colour: number): Sheet {
  return recoloured(image, allOf(image), (own) => (own >>> 8 === colour ? 0 : own));
}

function multiplied(colour: number, tint: number): number {
  const part = (shift: number): number =>
    Math.round((((colour >>> (shift + 8)) & 255) * ((tint >>> shift) & 255)) / 255) << (shift + 8);
  return part(16) | part(8) | part(0) | (colour & 255);
}

export const themeLook = ({ theme }: FloorInfo): Look | undefined =>
  allLooks().find(({ group, id }) => group === "themes" && themeKey(id) === theme);

/** The game's own tiles, a map's and a pack's. Drawing is in cells. */
export class Pictures {
  /** Counts the images that have been decoded. */
  readonly loaded = signal(0);
  private readonly images = new Map<number, Sheet>();
  private readonly tinted = new Map<string, Sheet>();
  private readonly icons = new Map<number, string>();
  private readonly whites = new Map<number, HTMLCanvasElement>();
  private parts = new Map<number, Part>();
  private shifts = new Map<number, Vector>();
  private animations: FloorInfo["animations"] = [];
  /** What each animated picture shows now. */
  private readonly frames = new Map<number, number>();
  /** Each is one of the game's own pictures with a kind's look. Its id is also the number of its image. */
  private readonly ofPack = new Map<string, { id: number; look: Look; base: number; hasImage: boolean }>();
  /** What the floor's theme shows in place of the game's own tiles. */
  private themed = new Map<number, number>();
  private names: string[] = [];
  private pieces: Uint8Array<ArrayBuffer>[] = [];

  /** It gives the floor's items and species the pictures that a pack has for them. */
  setFloorInfo(floorInfo: FloorInfo): void {
    this.parts = new Map(floorInfo.pictures.map((picture) => [picture.id, picture]));
    this.shifts = new Map(floorInfo.shifts.map((shift) => [shift.picture, shift]));
    this.names = floorInfo.sprites.split(" ");
    this.animations = floorInfo.animations;
    this.pieces = [];
    for (const image of floorInfo.images) this.addPiece(image);
    if (!this.images.has(0)) this.decode(0, [Uint8Array.from(floorInfo.sheet)]);
    for (const item of floorInfo.items)
      item.picture = this.withLook(item.picture, lookOf("items", item.name));
    for (const mob of floorInfo.species) mob.picture = this.withLook(mob.picture, lookOf("mobs", mob.name));
    const theme = themeLook(floorInfo);
    const family = this.nameOf(floorInfo.plainFloor).replace(/-.*/, "-");
    const tiles = this.names
      .filter((name) => theme && name.startsWith(family))
      .map((name) => this.named(name));
    this.themed = new Map(tiles.map((id) => [id, this.withLook(id, theme, id === floorInfo.plainFloor)]));
    this.paintPack();
  }

  private withLook(base: number, look: Look | undefined, hasImage = true): number {
    if (!look || !(look.tint || look.image) || base >= firstOfPack) return base;
    const key = `${look.group} ${look.id} ${base}`;
    const picture = this.ofPack.get(key) ?? { id: firstOfPack + this.ofPack.size, look, base, hasImage };
    this.ofPack.set(key, picture);
    return picture.id;
  }

  private paintPack(): void {
    const sheet = this.images.get(0);
    for (const { id, look, base, hasImage } of this.ofPack.values()) {
      const part = this.parts.get(base);
      if (!sheet || !part) continue;
      const resolution = hasImage && (look.image?.width ?? 0) > part.width ? 4 : 1;
      const drawBase = (ctx: Context2D): void => ctx.drawImage(sheet, -part.x, -part.y);
      const fit = look.group === "themes" ? "fills" : "centred";
      const image =
        this.images.get(id) ?? paintKind(look, part, resolution, drawBase, hasImage ? fit : undefined);
      this.images.set(id, image);
      this.parts.set(id, { ...part, id, image: id, x: 0, y: 0, width: image.width, height: image.height });
    }
  }

  addPiece({ image, bytes, last, clear }: Piece): void {
    if (this.images.has(image)) return;
    this.pieces.push(Uint8Array.from(bytes));
    if (last) this.decode(image, this.pieces.splice(0), clear);
  }

  animate(seconds: number): void {
    for (const { picture, frames } of this.animations) {
      let left = (1000 * seconds) % frames.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
      for (const frame of frames) {
        if (left >= 0) this.frames.set(picture, frame.picture);
        left -= frame.milliseconds;
      }
    }
  }

  /** How far from its centre a picture can be drawn, however it is turned. */
  reachOf(id: number): number {
    const part = this.parts.get(id & idBits);
    return part ? Math.hypot(part.across, part.down) : 0;
  }

  whole(number: number, tint: number): Sheet | undefined {
    const image = this.images.get(number);
    return image && tint !== untinted ? this.tint(`image ${number}`, image, allOf(image), tint) : image;
  }

  named(name: string): number {
    return this.names.indexOf(name) + 1;
  }

  nameOf(id: number): string {
    return this.names[id - 1] ?? "";
  }

  /** The tile if its image has loaded, and otherwise the fallback. */
  or(id: number, fallback: number): number {
    return this.images.has(this.parts.get(id & idBits)?.image ?? -1) ? id : fallback;
  }

  draw(ctx: Context2D, id: number, left: number, top: number, tint = untinted): void {
    const bare = id & idBits;
    const part = this.parts.get(this.frames.get(bare) ?? this.themed.get(bare) ?? bare);
    const sheet = part && this.images.get(part.image);
    if (!part || !sheet) return;
    const { across, down } = part;
    // An older replay may claim that a tile is larger than its image.
    const [width, height] = [Math.min(part.width, sheet.width), Math.min(part.height, sheet.height)];
    if (width < 1 || height < 1) return;
    const [image, x, y] =
      tint === untinted
        ? [sheet, part.x, part.y]
        : [this.tint(`tile ${part.id}`, sheet, { ...part, width, height }, tint), 0, 0];
    const shift = this.shifts.get(part.id);
    const foot = { x: left + (shift?.x ?? 0), y: top + 1 + (shift?.y ?? 0) };
    if (id === bare) {
      ctx.drawImage(image, x, y, width, height, foot.x, foot.y - down, across, down);
      return;
    }
    const [wide, tall] = id & flipDiagonal ? [down, across] : [across, down];
    ctx.save();
    ctx.translate(foot.x + wide / 2, foot.y - tall / 2);
    ctx.scale(id & flipAcross ? -1 : 1, id & flipDown ? -1 : 1);
    if (id & flipDiagonal) ctx.transform(0, 1, 1, 0, 0, 0);
    ctx.drawImage(image, x, y, width, height, -across / 2, -down / 2, across, down);
    ctx.restore();
  }

  /** Draws its silhouette in white, for the flash of a hit. */
  flash(ctx: Context2D, id: number, left: number, top: number): void {
    const white = this.whites.get(id) ?? this.alone(id, "#fff");
    if (this.images.has(0)) this.whites.set(id, white);
    ctx.drawImage(white, left, top, 1, 1);
  }

  /** A URL for an `img`. A component that asks for one is drawn again when the sheet has loaded. */
  icon(id: number): string | undefined {
    if (this.loaded.value === 0 || !this.images.has(0)) return undefined;
    if (!this.icons.has(id)) this.icons.set(id, this.alone(id).toDataURL());
    return this.icons.get(id);
  }

  private alone(id: number, colour?: string): HTMLCanvasElement {
    return paint({ width: 1, height: 1 }, 32, (ctx) => {
      ctx.imageSmoothingEnabled = false;
      this.draw(ctx, id, 0, 0);
      if (!colour) return;
      ctx.globalCompositeOperation = "source-in";
      ctx.fillStyle = colour;
      ctx.fillRect(0, 0, 1, 1);
    });
  }

  private tint(name: string, image: Sheet, part: ReturnType<typeof allOf>, tint: number): Sheet {
    const key = `${name} ${tint}`;
    const known = this.tinted.get(key) ?? recoloured(image, part, (colour) => multiplied(colour, tint));
    this.tinted.set(key, known);
    return known;
  }

  private decode(number: number, pieces: BlobPart[], clear = -1): void {
    // Tiled ignores gamma and colour profiles, and a colour key must match the values in the file.
    createImageBitmap(new Blob(pieces), { colorSpaceConversion: "none" })
      .then((image) => {
        this.images.set(number, clear < 0 ? image : without(image, clear));
        this.paintPack();
        this.loaded.value += 1;
      })
      .catch(() => toast(t("map.imageDamaged")));
  }
}
