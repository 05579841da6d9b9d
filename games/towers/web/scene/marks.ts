// What the player is pointing at: the cursor, the selection, and whatever is being placed.

import { Tile } from "#generated/towers_generated";
import { palette } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { type Cell, type Frame, type MatchInfo, sameCell, type Tower, type Unit } from "../client";
import { at, type Context2D, drawSprite, gold, oval } from "./art";
import type { BoardCamera } from "./camera";
import { drawCross, drawLeash, drawRange, drawTileMark, drawTower, rim } from "./figures";
import { footing } from "./walkers";

export interface CursorState {
  cursor?: Cell;
  selected?: Tower;
  ghost?: { kind: number; allowed: boolean };
  /** A spell or a rally point that is being placed, in the board's px. */
  aim?: { at: Vector; radius: number; allowed: boolean };
  heroSelected?: boolean;
}

const colourOf = (allowed: boolean): string => (allowed ? palette.value.good : palette.value.bad);

const hasSoldiers = ({ kind, level }: Tower, { towers }: MatchInfo): boolean =>
  (towers[kind]?.levels[level]?.soldiers ?? 0) > 0;

export class Marks {
  constructor(private readonly camera: BoardCamera) {}

  /** Under the figures. */
  drawBelow(
    ctx: Context2D,
    { towers }: Frame,
    state: CursorState,
    matchInfo: MatchInfo,
    ownHero: Unit | undefined,
  ): void {
    const { cursor, selected, ghost, aim, heroSelected = false } = state;
    const { camera } = this;
    for (const tower of towers) {
      if (!hasSoldiers(tower, matchInfo) || sameCell(tower, selected)) continue;
      // At the roadside, or its soldiers would hide it.
      const { x, y } = camera.toView(tower.rally);
      drawSprite(ctx, "icon-flag", x + 27, y - 16, 0.65);
    }
    if (selected) {
      at(ctx, camera.centreOf(selected), () => {
        drawRange(ctx, selected.range, "#ffffff");
        drawTileMark(ctx, matchInfo.board.tileSize, gold, true);
      });
      if (hasSoldiers(selected, matchInfo))
        drawLeash(ctx, camera.centreOf(selected), camera.toView(selected.rally), gold);
    }
    if (ownHero) this.drawPost(ctx, ownHero, heroSelected);
    if (!cursor || aim) return;
    at(ctx, camera.centreOf(cursor), () => {
      const colour = ghost ? colourOf(ghost.allowed) : "#ffffff";
      const level = ghost && matchInfo.towers[ghost.kind]?.levels[0];
      const { tiles, columns } = matchInfo.board;
      const onHill = tiles[cursor.row * columns + cursor.column] === Tile.Hill;
      if (level) drawRange(ctx, onHill ? level.hillRange : level.range, colour);
      drawTileMark(ctx, matchInfo.board.tileSize, colour, ghost !== undefined);
    });
  }

  drawAbove(ctx: Context2D, { cursor, selected, ghost, aim }: CursorState, matchInfo: MatchInfo): void {
    const { camera } = this;
    if (selected && hasSoldiers(selected, matchInfo))
      at(ctx, camera.toView(selected.rally), () => drawSprite(ctx, "icon-flag", 0, 0, 0.9));
    if (aim) {
      at(ctx, camera.toView(aim.at), () => {
        drawRange(ctx, aim.radius, colourOf(aim.allowed));
        (aim.allowed ? drawSight : drawCross)(ctx);
      });
    }
    if (!cursor || !ghost) return;
    at(ctx, camera.centreOf(cursor), () => {
      ctx.globalAlpha = 0.7;
      drawTower(ctx, matchInfo.towers[ghost.kind]?.id ?? "", 1, { angle: 2.6, recoil: 0, bounce: 0 });
    });
    if (!ghost.allowed) at(ctx, camera.centreOf(cursor), () => drawCross(ctx));
  }

  /** Where the hero is going shows while it walks there, selected or not. */
  private drawPost(ctx: Context2D, hero: Unit, isSelected: boolean): void {
    const feet = (point: Vector): Vector => {
      const { x, y } = this.camera.toView(point);
      return { x, y: y + footing };
    };
    const [here, post] = [feet(hero.at), feet(hero.post)];
    const isAway = Math.hypot(here.x - post.x, here.y - post.y) > 20;
    if (isAway && (isSelected || !hero.fighting)) {
      drawLeash(ctx, here, post, "#ffffff");
      oval(ctx, post.x, post.y, 13, 6, "#ffffff55");
      rim(ctx, "#ffffff");
    }
    if (!isSelected) return;
    oval(ctx, here.x, here.y, 36, 17, `${gold}66`);
    rim(ctx, gold);
  }
}

function drawSight(ctx: Context2D): void {
  ctx.beginPath();
  for (const side of [-1, 1]) {
    ctx.moveTo(6 * side, 0);
    ctx.lineTo(16 * side, 0);
    ctx.moveTo(0, 6 * side);
    ctx.lineTo(0, 16 * side);
  }
  rim(ctx, "#ffffff");
}
