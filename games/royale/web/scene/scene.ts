import { Air } from "#generated/royale_generated";
import type { Frame, Scenery } from "../client";
import { drawAirdrops } from "./airdrops";
import { Buildings } from "./buildings";
import { drawCars } from "./cars";
import { DamageFlash } from "./damage-flash";
import { Effects } from "./effects";
import { Figures } from "./figures";
import { Grenades } from "./grenades";
import { Ground } from "./ground";
import { Markers } from "./markers";
import { drawNameTags } from "./name-tags";
import { drawObjectivePins, drawObjectivesOnGround } from "./objectives";
import type { Painter } from "./painter";
import { Piles } from "./piles";
import { drawPlane, drawSky } from "./plane";
import { Props } from "./props";
import { paintRoads } from "./roads";
import { SoundIndicators } from "./sound-indicators";
import { drawStorm } from "./storm";
import { TileCache } from "./tile-cache";
import { drawTracers } from "./tracers";
import { drawShadows, litArea } from "./visibility";
import { paintWallShadows, wallLayer } from "./walls";
import { paintWater } from "./water";

/** The world of one match. */
export class Scene {
  private readonly ground: TileCache;
  private readonly walls: TileCache;
  private readonly buildings: Buildings;
  private readonly props: Props;
  private readonly piles: Piles;
  private readonly figures: Figures;
  private readonly gliders: Figures;
  private readonly grenades: Grenades;
  private readonly effects: Effects;
  private readonly markers: Markers;
  private readonly sounds: SoundIndicators;
  private readonly damageFlash: DamageFlash;
  private time = 0;

  constructor(
    private readonly painter: Painter,
    private readonly scenery: Scenery,
  ) {
    const { matchInfo } = scenery;
    const lands = new Ground(painter.art, scenery);
    this.buildings = new Buildings(painter, scenery);
    this.ground = new TileCache(painter, {
      isOpaque: true,
      paint: (ctx, area) => {
        lands.paint(ctx, area);
        paintWater(ctx, painter.art, matchInfo, area);
        paintRoads(ctx, painter.art, matchInfo, area);
        this.buildings.paintFloors(ctx, area);
        paintWallShadows(ctx, scenery, area);
      },
    });
    this.walls = new TileCache(painter, wallLayer(painter.art, scenery));
    this.props = new Props(painter, scenery);
    this.piles = new Piles(painter, matchInfo);
    this.figures = new Figures(painter, matchInfo);
    this.gliders = new Figures(painter, matchInfo);
    this.grenades = new Grenades(painter, matchInfo);
    this.effects = new Effects(painter, matchInfo);
    this.markers = new Markers(painter, matchInfo);
    this.sounds = new SoundIndicators(painter);
    this.damageFlash = new DamageFlash(painter);
  }

  /** From the ground up. */
  draw(frame: Frame, seconds: number): void {
    const { painter, props, effects } = this;
    const { ctx, camera } = painter;
    const lit = litArea(frame);
    this.time += seconds;
    camera.update(frame.eye, frame.view, seconds);
    camera.advanceShake(seconds);
    props.update(frame, seconds);
    effects.update(frame, seconds);

    painter.beginFrame();
    if (frame.hud.descent?.air === Air.Aboard) {
      drawSky(painter, frame, this.time);
      return;
    }
    this.ground.draw();
    drawObjectivesOnGround(painter, frame);
    props.drawBelow();
    effects.drawOnGround();
    this.drawMoving(frame, lit, seconds);
    props.drawSolid();
    effects.particles.draw(ctx);
    props.drawCanopies();
    if (lit) drawShadows(painter, lit);
    this.grenades.drawSmoke(frame, seconds);
    this.walls.draw();
    this.buildings.draw(frame, seconds);
    drawAirdrops(painter, frame);
    this.gliders.draw(
      frame.figures.filter(({ gliding }) => gliding),
      [],
      seconds,
    );
    drawPlane(painter, frame);
    drawStorm(painter, frame, this.time);
    this.sounds.draw(frame, seconds);
    drawObjectivePins(painter, frame);
    this.markers.draw(frame, seconds);
    drawNameTags(painter, frame, this.scenery.matchInfo);
    effects.numbers.draw(ctx);
    this.damageFlash.draw(frame, seconds);
  }

  /** The host sends a little more than can be seen, so that things slide out from behind a corner. */
  private drawMoving(frame: Frame, lit: Path2D | undefined, seconds: number): void {
    const { painter } = this;
    const { matchInfo } = this.scenery;
    painter.ctx.save();
    // A replay shows what is in the shadows too.
    if (lit && frame.hud.everybody.length === 0) painter.ctx.clip(lit, "evenodd");
    this.piles.draw(frame, seconds);
    drawCars(painter, frame, matchInfo);
    drawTracers(painter, frame, matchInfo);
    this.figures.draw(
      frame.figures.filter(({ gliding }) => !gliding),
      frame.effects,
      seconds,
    );
    this.grenades.draw(frame);
    painter.ctx.restore();
  }
}
