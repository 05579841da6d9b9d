// What makes a generated floor look lived in: moss, puddles, bones and banners. None of it is in the game, so it lies
// flat and has no outline, unlike what can be taken or struck. A map from Tiled is left as its maker drew it.

import { noise, paint } from "#web/engine/drawing";
import type { Chart, KnownCell } from "../chart";
import { pixel } from "./marks";
import type { Brush, Pictures } from "./pictures";

/** Rows of pixels, each a letter of `colours`. */
type Sketch = string;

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
  /** How much the tiles are brightened, since light can only take away from them. Red cells must still stand out. */
  lift: string;
  /** What spreads over the floor in patches: its edge, its body and its flecks. */
  growth: [string, string, string];
  litter: Sketch[];
  hangings: Sketch[];
}

const crypt: Style = {
  lift: "#585048",
  growth: ["#2c4a4488", "#4d7f5ea8", "#86b878"],
  litter: [bones, ribs, rubble, rubble, puddle],
  hangings: [banner, banner, niche, chains],
};
const styles: Record<string, Style> = {
  grotto: {
    lift: "#585048",
    growth: ["#235236aa", "#468a42a0", "#9fd860"],
    litter: [fern, fern, flowers, flowers, puddle, rubble],
    hangings: [vines],
  },
  forge: {
    lift: "#385460",
    growth: ["#241a2033", "#241a2070", "#d9803c88"],
    litter: [coals, coals, rubble, rubble, bones, ribs],
    hangings: [banner.replaceAll("p", "r").replaceAll("P", "R"), furnace, chains],
  },
};

/** Noise that changes smoothly from one whole number to the next. */
function swell(x: number, y: number, salt: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const row = (at: number): number =>
    noise(left, at, salt) * (1 - (x - left)) + noise(left + 1, at, salt) * (x - left);
  return row(top) * (1 - (y - top)) + row(top + 1) * (y - top);
}

function dot(brush: Brush, colour: string, x: number, y: number): void {
  brush.fillStyle = colour;
  brush.fillRect(x, y, 1, 1);
}

/** `across` and `down` are from 0 to 1: how much of the cell's spare room is before it. */
function drawSketch(brush: Brush, sketch: Sketch, across: number, down: number): void {
  const rows = sketch.split(" ");
  const top = Math.round((side - rows.length) * down);
  rows.forEach((row, y) => {
    const left = Math.round((side - row.length) * across);
    [...row].forEach((letter, x) => {
      if (colours[letter]) dot(brush, colours[letter], left + x, top + y);
    });
  });
}

function drawGrowth(brush: Brush, cell: KnownCell, [edge, body, fleck]: Style["growth"], salt: number): void {
  for (let down = 0; down < side; ++down) {
    for (let across = 0; across < side; ++across) {
      const [x, y] = [cell.x * side + across, cell.y * side + down];
      const depth = 0.72 * swell(x / 37, y / 37, salt) + 0.28 * swell(x / 4, y / 4, salt) - 0.61;
      if (depth < 0) continue;
      dot(brush, depth < 0.03 ? edge : noise(x, y, salt) < 0.04 ? fleck : body, across, down);
    }
  }
}

/** One picture of the whole floor, to which each cell is added as it is found. */
export class Dressing {
  private readonly sheet: HTMLCanvasElement;
  private readonly style: Style;
  private readonly dressed = new Set<KnownCell>();

  constructor(
    readonly chart: Chart,
    private readonly pictures: Pictures,
  ) {
    this.style = styles[chart.stage.theme] ?? crypt;
    this.sheet = paint(chart.stage, side, () => {});
  }

  draw(brush: Brush, cells: KnownCell[]): void {
    const { width, height } = this.chart.stage;
    for (const cell of cells) if (!this.dressed.has(cell)) this.dress(cell);
    brush.save();
    Object.assign(brush, { globalCompositeOperation: "color-dodge", fillStyle: this.style.lift });
    brush.fillRect(0, 0, width, height);
    brush.restore();
    brush.drawImage(this.sheet, 0, 0, width, height);
  }

  private dress(cell: KnownCell): void {
    const { chart } = this;
    const { x, y } = cell;
    const { growth, litter, hangings } = this.style;
    const luck = (salt: number): number => noise(x, y, 10 * chart.stage.floor + salt);
    const oneOf = (sketches: Sketch[]): Sketch => sketches[Math.floor(luck(1) * sketches.length)] ?? "";
    const brush = this.sheet.getContext("2d") as Brush;
    brush.setTransform(1, 0, 0, 1, x * side, y * side);
    this.dressed.add(cell);
    if (cell.wall) {
      const bare = cell.pictures.some((id) => this.pictures.nameOf(id).endsWith("-wall"));
      if (bare && (x + y) % 2 === 0 && luck(0) < 0.7) drawSketch(brush, oneOf(hangings), 0.5, 0.7);
      return;
    }
    drawGrowth(brush, cell, growth, chart.stage.floor);
    if (chart.at(x - 1, y)?.wall && chart.at(x, y - 1)?.wall) drawSketch(brush, cobweb, 0, 0);
    else if (luck(0) < 0.13) drawSketch(brush, oneOf(litter), luck(2), luck(3));
  }
}

/** Rough stones that repeat, darker than any ground that the hero has seen. */
export function paintBedrock(): HTMLCanvasElement {
  const [stones, stone] = [8, 14];
  const width = stones * stone;
  return paint({ width, height: width }, 1, (brush) => {
    for (let at = 0; at < width * width; ++at) {
      const [x, y] = [(at % width) / stone, Math.floor(at / width) / stone];
      const [nearest, next] = [-1, 0, 1]
        .flatMap((right) => [-1, 0, 1].map((down) => [Math.floor(x) + right, Math.floor(y) + down] as const))
        .map(([column, row]) => {
          const luck = (salt: number): number =>
            noise((column + stones) % stones, (row + stones) % stones, salt);
          const below = y - row - luck(1);
          return { gap: Math.hypot(x - column - luck(0), below), below, pale: luck(2) < 0.5 };
        })
        .sort((a, b) => a.gap - b.gap);
      if (!nearest || !next) continue;
      const inside = next.gap - nearest.gap;
      const face = inside < 0.25 && nearest.below < 0 ? "#1b1728" : nearest.pale ? "#15121f" : "#120f1b";
      dot(brush, inside < 0.11 ? "#0a0810" : face, at % width, Math.floor(at / width));
    }
  });
}
