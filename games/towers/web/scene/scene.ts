// Draws the frames of a game.

import { EventKind, Result, Tile } from "#generated/towers_generated";
import { reducedMotion } from "#web/base/preferences";
import { ease } from "#web/engine/drawing";
import { type Bullet, type Frame, type MatchInfo, type Status, sameCell, type Unit } from "../client";
import { Approaches } from "./approaches";
import { at, type Context2D, drawSprite, hasSprite } from "./art";
import type { BoardCanvas } from "./board-canvas";
import { heroBuild } from "./builds";
import type { BoardCamera } from "./camera";
import { backToFront, type Clock, Crowd, type Figure } from "./crowd";
import { drawCastle, drawDevice, drawName, drawRange, turretHeight } from "./figures";
import { deviceSprites } from "./ground";
import { type CursorState, Marks } from "./marks";
import { Pointers } from "./pointers";
import { Reactions } from "./reactions";
import { nameOf, seatColour } from "./seats";
import { cellsOf } from "./squares";
import { ownHero } from "./stamps";
import { footing } from "./walkers";

export type { CursorState };

/** How far beyond the screen a figure's feet can be while some of it shows. */
const tallestFigure = 150;

export class Scene {
  private readonly camera: BoardCamera;
  private readonly crowd: Crowd;
  private readonly reactions: Reactions;
  private readonly approaches: Approaches;
  private readonly marks: Marks;
  private readonly pointers: Pointers;
  private readonly castles;
  private readonly devices;
  private shownSide = 0;
  private shake = 0;
  private time = 0;
  private drawnAt = 0;

  /** `matchInfo` is replaced when the viewer takes a seat or gives one up, and when lasting upgrades arrive. */
  constructor(
    private readonly boardCanvas: BoardCanvas,
    public matchInfo: MatchInfo,
  ) {
    const { camera } = boardCanvas;
    this.camera = camera;
    this.crowd = new Crowd(camera, matchInfo);
    this.reactions = new Reactions(camera, matchInfo);
    this.approaches = new Approaches(camera, matchInfo);
    this.marks = new Marks(camera);
    this.pointers = new Pointers(camera);
    this.castles = cellsOf(matchInfo.board, Tile.Castle);
    this.devices = [...deviceSprites].flatMap(([tile, sprite]) =>
      cellsOf(matchInfo.board, tile).map((cell) => ({ cell, sprite })),
    );
    boardCanvas.leaveOutDevices();
  }

  /** After a jump in a replay, or to another side's board. */
  cut(): void {
    this.reactions.effects.clear();
    this.crowd.forget();
  }

  /** `seconds` follows a replay's speed, but not the game's own. */
  draw(frame: Frame, seconds: number, cursorState: CursorState = {}): void {
    const { status, events } = frame;
    if (status.shownSide !== this.shownSide) this.cut();
    this.shownSide = status.shownSide;
    const clock = this.advance(frame, seconds);
    this.shake = events.some(({ kind }) => kind === EventKind.Breach)
      ? 1
      : ease(this.shake, 0, seconds, 0.15);
    this.reactions.follow(frame);
    const hero = this.heroOf(frame);
    this.boardCanvas.draw((ctx) => {
      this.approaches.draw(ctx, frame, clock.time);
      this.drawDeviceReach(ctx, frame, cursorState);
      this.marks.drawBelow(ctx, frame, cursorState, this.matchInfo, hero);
      const figures = [...this.crowd.figures(ctx, frame, clock), ...this.fixtures(ctx, frame, clock)];
      for (const { place, draw } of figures.sort(backToFront))
        if (this.camera.sees(place, tallestFigure)) at(ctx, place, draw);
      for (const bullet of frame.bullets) this.drawBullet(ctx, bullet);
      this.marks.drawAbove(ctx, cursorState, this.matchInfo);
      this.reactions.effects.advance(seconds);
      this.reactions.effects.draw(ctx);
      if (hero) this.pointOut(ctx, hero, clock);
      this.drawOwner(ctx, frame, cursorState);
      this.pointers.draw(ctx, frame, clock.seconds);
    });
  }

  private advance({ status }: Frame, seconds: number): Clock {
    const now = performance.now();
    const realSeconds = Math.min(seconds, (now - this.drawnAt) / 1000);
    this.drawnAt = now;
    this.time += realSeconds;
    return {
      seconds: realSeconds,
      time: reducedMotion.value ? 0 : this.time,
      speed: status.paused ? 0 : (this.matchInfo.speeds[status.haste] ?? 1),
    };
  }

  private isOwnBoard({ sides, shownSide }: Status): boolean {
    const { viewer, side } = this.matchInfo;
    return viewer >= 0 && (sides.length === 0 || shownSide === side);
  }

  private heroOf({ units, status }: Frame): Unit | undefined {
    if (!this.isOwnBoard(status)) return undefined;
    return units.find(({ hero, owner }) => hero && owner === this.matchInfo.viewer);
  }

  /** The castle and the devices. In Classic the frame has no devices, and they are scenery. */
  private fixtures(ctx: Context2D, { status, devices }: Frame, { time }: Clock): Figure[] {
    const health = status.castle / this.matchInfo.castle;
    const mayPress = this.isOwnBoard(status) && status.result === Result.Open;
    return [
      ...this.castles.map((cell) => ({
        place: this.camera.centreOf(cell),
        draw: () => drawCastle(ctx, health, this.shake, time),
      })),
      ...this.devices.map(({ cell, sprite }) => ({
        place: this.camera.centreOf(cell),
        draw: () => {
          const device = devices.find((one) => sameCell(one, cell));
          drawDevice(ctx, sprite, device?.ready ?? 1, mayPress && device !== undefined, time);
        },
      })),
    ];
  }

  private drawDeviceReach(ctx: Context2D, { devices }: Frame, { cursor, ghost, aim }: CursorState): void {
    const device = devices.find((one) => sameCell(one, cursor));
    if (!device || ghost || aim) return;
    const radius = this.matchInfo.powers[device.power]?.radius ?? 0;
    at(ctx, this.camera.centreOf(device), () => drawRange(ctx, radius, "#ffffff"));
  }

  private drawBullet(ctx: Context2D, bullet: Bullet): void {
    const { x, y } = this.camera.toView(bullet.at);
    const heading = this.camera.heading(bullet.heading);
    const { id, levels } = this.matchInfo.towers[bullet.kind] ?? {};
    const art = levels?.[bullet.level]?.art ?? 1;
    const sprite = hasSprite(`shot-${id}-${art}`) ? `shot-${id}-${art}` : `shot-${id}`;
    at(ctx, { x, y: y - turretHeight * 0.7 }, () => {
      ctx.rotate(Math.atan2(heading.y, heading.x));
      drawSprite(ctx, sprite, 0, 0, 0.73 + 0.12 * Math.min(art, 3));
    });
  }

  /** Over everything else, so that the viewer's hero can be found in a crowd. */
  private pointOut(ctx: Context2D, hero: Unit, { time }: Clock): void {
    const { x, y } = this.camera.toView(hero.at);
    const top = Math.max(y + footing - heroBuild.height * heroBuild.scale - 26, this.camera.top + 14);
    ownHero(ctx, x, top + 2.5 * Math.sin(4 * time), 1.4);
  }

  /** Names whoever built the tower that is pointed at or selected, since a colour alone would not. */
  private drawOwner(ctx: Context2D, { towers, status }: Frame, { cursor, selected }: CursorState): void {
    if (status.players.length < 2) return;
    const tower = towers.find((one) => sameCell(one, cursor)) ?? selected;
    if (!tower) return;
    const place = this.camera.centreOf(tower);
    at(ctx, { x: place.x, y: place.y + 36 }, () => {
      ctx.scale(1 / this.camera.scale, 1 / this.camera.scale);
      drawName(ctx, nameOf(status, tower.owner), seatColour(tower.owner), 0, 0);
    });
  }
}
