// Decals for generated floors: moss, puddles, bones and banners, placed by hashing each cell's position. They do not
// affect play, so they are flat and have no outline, unlike items and mobs. Tiled maps get none.

import { noise, paint } from "#web/engine/drawing";
import type { KnownCell, KnownMap } from "../known-map";
import { pixel } from "./marks";
import { type Context2D, type Pictures, themeLook } from "./pictures";

/** Rows of pixels, each a letter of `colours`. */
type PixelArt = string;

const side = 1 / pixel;

const colours: Record<string, string> = {
  k: "#17121f",
  _: "#17121f55",
  "-": "#ffffff55",
  s: "#7d8199",
  S: "#a9aec2",
  e: "#cfc5a8",
  E: "#988e6e",
  y: "#ffd84a",
  Y: "#d99a26",
  o: "#ff8a2e",
  r: "#c2363a",
  R: "#8f2238",
  p: "#8a52c4",
  P: "#5c3a94",
  b: "#4f7fb0",
  B: "#38598a",
  c: "#9fdcec",
  g: "#7cbf4a",
  G: "#3c8a3e",
  m: "#ff9fc0",
};

const bones = "e.......... Ee.....e.e. .Ee....eeE. ..Eee.eE__. ...E_eE_... ...eeE_.... ...E__.....";
const ribs = ".e.e.e... .e.e.e.e. eeeeeeeeE _E_E_E_E_ .E.E.E._. ._._._...";
const rubble = "..SS...... .Ssss...S. .ssss_..s_ ..___..... ......Ss.. .S....ss_. .s_....__.";
const puddle =
  "...______... .__BBBBBB__. _BBbbbbbbBB_ Bbbccbbbbbb- Bbbbbbbcbbb- -bbbbbbbbb-. .---bbbb--.. ....----....";
const fern = "...g...g.. g..g..g... .g.Gg.G..g .Gg.GgG.gG ..GGGGGGG. .._______.";
const flowers = ".m....... mym....c. .m....cyc .G..g..c. .Gg.G.gG. .___._.__";
const coals = "...kk.... ..kokk.k. .kkYokkok kkokkkkk_ .______..";
const banner =
  "YyyyyyyyyY .PPPPPPPP_ .pppppppP_ .pppyyppP_ .ppyppypP_ .ppyppypP_ .pppyyppP_ .pppppppP_ .ppp__ppP_ .pp_..ppP_ .Y_....YY_";
const niche =
  "..SSSSSS.. .SkkkkkkS. SkkeeeekkS SkeeeeeekS SkekeekekS SkeeeeeEkS SkkeEeEkkS SSSSSSSSSS __________";
const chains =
  "kSk...kSk .s_....s_ S.S...S.S .s_....s_ S.S...S.S .s_....s_ S.S...SSS .s_...S_S SSS...sss S_S...... sss......";
const vines =
  "GgGGgGGGgGGg gG_GgG_.Gg_G .G_.gG_.G_.g gG_.G_..gG.. .Gg.Gg..G_.. .G_.m_.gG_.. gG_.....G_.. .G_.....g... .g..........";
const furnace =
  "..kkkkkk.. .kRRRRRRk. kRrkrrkrRk krokookork kookyykook koykyykyok kyykyykyyk SSSSSSSSSS __________";
const cobweb = "--------- --..-..-. -.-.-.-.. -..---... -----.... -..-..... -.-...... --....... -........";

interface Style {
  /** Brightens the tiles, since lighting only darkens. Red threat cells must still stand out. */
  lift: string;
  /** The colours of the patches of moss or soot: edge, body and flecks. */
  growth: [string, string, string];
  floorDecals: PixelArt[];
  wallDecals: PixelArt[];
}

const crypt: Style = {
  lift: "#585048",
  growth: ["#2c4a4488", "#4d7f5ea8", "#86b878"],
  floorDecals: [bones, ribs, rubble, rubble, puddle],
  wallDecals: [banner, banner, niche, chains],
};
const styles: Record<string, Style> = {
  grotto: {
    lift: "#585048",
    growth: ["#235236aa", "#468a42a0", "#9fd860"],
    floorDecals: [fern, fern, flowers, flowers, puddle, rubble],
    wallDecals: [vines],
  },
  forge: {
    lift: "#385460",
    growth: ["#241a2033", "#241a2070", "#d9803c88"],
    floorDecals: [coals, coals, rubble, rubble, bones, ribs],
    wallDecals: [banner.replaceAll("p", "r").replaceAll("P", "R"), furnace, chains],
  },
};

/** Value noise: `noise` at whole coordinates, interpolated bilinearly. */
function valueNoise(x: number, y: number, salt: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const row = (at: number): number =>
    noise(left, at, salt) * (1 - (x - left)) + noise(left + 1, at, salt) * (x - left);
  return row(top) * (1 - (y - top)) + row(top + 1) * (y - top);
}

function dot(ctx: Context2D, colour: string, x: number, y: number): void {
  ctx.fillStyle = colour;
  ctx.fillRect(x, y, 1, 1);
}

/** `across` and `down` align it within the cell, from 0 to 1. */
function drawPixelArt(ctx: Context2D, art: PixelArt, across: number, down: number): void {
  const rows = art.split(" ");
  const top = Math.round((side - rows.length) * down);
  rows.forEach((row, y) => {
    const left = Math.round((side - row.length) * across);
    [...row].forEach((letter, x) => {
      if (colours[letter]) dot(ctx, colours[letter], left + x, top + y);
    });
  });
}

function drawGrowth(
  ctx: Context2D,
  cell: KnownCell,
  [edge, body, fleck]: Style["growth"],
  salt: number,
): void {
  for (let down = 0; down < side; ++down) {
    for (let across = 0; across < side; ++across) {
      const [x, y] = [cell.x * side + across, cell.y * side + down];
      const depth = 0.72 * valueNoise(x / 37, y / 37, salt) + 0.28 * valueNoise(x / 4, y / 4, salt) - 0.61;
      if (depth < 0) continue;
      dot(ctx, depth < 0.03 ? edge : noise(x, y, salt) < 0.04 ? fleck : body, across, down);
    }
  }
}

/** Caches the whole floor's decals in one canvas, adding each cell when it is first seen. */
export class Decorations {
  private readonly sheet: HTMLCanvasElement;
  private readonly style: Style;
  private readonly decorated = new Set<KnownCell>();

  constructor(
    readonly knownMap: KnownMap,
    private readonly pictures: Pictures,
  ) {
    this.style = styles[themeLook(knownMap.floorInfo)?.base ?? knownMap.floorInfo.theme] ?? crypt;
    this.sheet = paint(knownMap.floorInfo, side, () => {});
  }

  draw(ctx: Context2D, cells: KnownCell[]): void {
    const { width, height } = this.knownMap.floorInfo;
    for (const cell of cells) if (!this.decorated.has(cell)) this.decorate(cell);
    ctx.save();
    Object.assign(ctx, { globalCompositeOperation: "color-dodge", fillStyle: this.style.lift });
    ctx.fillRect(0, 0, width, height);
    ctx.restore();
    ctx.drawImage(this.sheet, 0, 0, width, height);
  }

  private decorate(cell: KnownCell): void {
    const { knownMap } = this;
    const { x, y } = cell;
    const { growth, floorDecals, wallDecals } = this.style;
    const random = (salt: number): number => noise(x, y, 10 * knownMap.floorInfo.floor + salt);
    const oneOf = (choices: PixelArt[]): PixelArt => choices[Math.floor(random(1) * choices.length)] ?? "";
    const ctx = this.sheet.getContext("2d") as Context2D;
    ctx.setTransform(1, 0, 0, 1, x * side, y * side);
    this.decorated.add(cell);
    if (cell.wall) {
      const bare = cell.pictures.some((id) => this.pictures.nameOf(id).endsWith("-wall"));
      if (bare && (x + y) % 2 === 0 && random(0) < 0.7) drawPixelArt(ctx, oneOf(wallDecals), 0.5, 0.7);
      return;
    }
    drawGrowth(ctx, cell, growth, knownMap.floorInfo.floor);
    if (knownMap.at(x - 1, y)?.wall && knownMap.at(x, y - 1)?.wall) drawPixelArt(ctx, cobweb, 0, 0);
    else if (random(0) < 0.13) drawPixelArt(ctx, oneOf(floorDecals), random(2), random(3));
  }
}

/** A tiling Voronoi stone texture for unexplored space, darker than any explored ground. */
export function paintBedrock(): HTMLCanvasElement {
  const [stones, stone] = [8, 14];
  const width = stones * stone;
  return paint({ width, height: width }, 1, (ctx) => {
    for (let at = 0; at < width * width; ++at) {
      const [x, y] = [(at % width) / stone, Math.floor(at / width) / stone];
      const [nearest, next] = [-1, 0, 1]
        .flatMap((right) => [-1, 0, 1].map((down) => [Math.floor(x) + right, Math.floor(y) + down] as const))
        .map(([column, row]) => {
          const random = (salt: number): number =>
            noise((column + stones) % stones, (row + stones) % stones, salt);
          const below = y - row - random(1);
          return { gap: Math.hypot(x - column - random(0), below), below, pale: random(2) < 0.5 };
        })
        .sort((a, b) => a.gap - b.gap);
      if (!nearest || !next) continue;
      const inside = next.gap - nearest.gap;
      const face = inside < 0.25 && nearest.below < 0 ? "#1b1728" : nearest.pale ? "#15121f" : "#120f1b";
      dot(ctx, inside < 0.11 ? "#0a0810" : face, at % width, Math.floor(at / width));
    }
  });
}
