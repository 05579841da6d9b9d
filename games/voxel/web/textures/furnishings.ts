import { type Color, clear, mix, rgb, shade } from "./color";
import { bevel, inset, mottle, type Painter, type Painters, stamp } from "./pattern";

function lamp(frame: Color, rim: Color, core: Color, isBar: (x: number, y: number) => boolean): Painter {
  return (x, y) => {
    const [u, v] = [Math.abs(x - 7.5), Math.abs(y - 7.5)];
    if (inset(x, y) === 0) return shade(frame, bevel(x, y) * 0.8);
    if (u + v > 11) return shade(frame, 2.5);
    const glow = mix(core, rim, Math.min(1, Math.floor(Math.hypot(u, v) / 1.5) / 4.5) ** 1.4);
    return inset(x, y) === 1 || isBar(u, v) ? mix(glow, frame, 0.42) : glow;
  };
}

function chessSquare(color: Color, contrast: number): Painter {
  return (x, y) => {
    const edge = inset(x, y) === 0 ? bevel(x, y) - 0.3 : 0;
    const grain = mottle(x + y, y, 8, 1, 3) * 0.35;
    return shade(color, (edge + grain + ([8, 9, 10, 13].includes(x + y) ? 0.7 : 0)) * contrast);
  };
}

export const furnishings: Painters = {
  glass: (x, y) => {
    if (inset(x, y) === 0) return mix(rgb(0xbfdfe6), rgb(0xf2fbf8), 0.35 + bevel(x, y) * 0.35);
    const glint = stamp([[2, 2]], ["...+", "..+", ".+", "+"], x, y) ?? stamp([[12, 12]], [".+", "+"], x, y);
    return glint === undefined ? clear : rgb(0xf0fbff);
  },
  tablecloth: (x, y) => {
    const stripes = Number((x + 2) % 8 < 4) + Number((y + 2) % 8 < 4);
    return shade(rgb([0xf8f0e2, 0xe5958a, 0xc53f3c][stripes] ?? 0), (x + y) % 2 === 0 ? 0.15 : -0.2);
  },
  "chess-white": chessSquare(rgb(0xebdfc4), 0.6),
  "chess-black": chessSquare(rgb(0x322a30), 1.8),
  "torch-flame": (x, y) => {
    const cooling = Math.hypot(x - 7.5, (y - 10) * 0.75) / 2.4 + mottle(x, y, 8, 3, 2) * 0.35;
    return rgb([0xfffad2, 0xffe873, 0xffc53d, 0xff9c2b][Math.max(0, Math.floor(cooling))] ?? 0xf57a26);
  },
  "lamp-amber": lamp(rgb(0x633f2b), rgb(0xf79a2e), rgb(0xfff6bd), (x, y) => x + y === 7),
  "lamp-white": lamp(rgb(0x8d8b98), rgb(0xf3e6cb), rgb(0xfffffa), (x, y) => x === 3.5 || y === 3.5),
  "lamp-sea": lamp(rgb(0x2b6672), rgb(0x58d3cb), rgb(0xf0fff4), (x, y) => Math.round(Math.hypot(x, y)) === 5),
};
