import { Container } from "pixi.js";
import type { Frame, Scenery } from "../client";
import { airdrops } from "./airdrops";
import { Buildings } from "./buildings";
import { cars } from "./cars";
import { Effects } from "./effects";
import { figures } from "./figures";
import { grenades, smokes } from "./grenades";
import { Ground } from "./ground";
import { aimLine, emotes, mateNames, pings } from "./markers";
import { nameTags } from "./name-tags";
import { piles } from "./piles";
import { Props } from "./props";
import type { Renderer } from "./renderer";
import { drawRivers } from "./rivers";
import { SoundIndicators } from "./sound-indicators";
import { Storm } from "./storm";
import { tracers } from "./tracers";
import type { Part } from "./view-list";
import { Visibility } from "./visibility";
import { drawWallShadows, drawWalls } from "./walls";

/** The world of one match, in layers from the ground up. */
export class Scene {
  private readonly world = new Container();
  private readonly parts: Pick<Part, "update">[];

  constructor(
    private readonly renderer: Renderer,
    scenery: Scenery,
  ) {
    const { matchInfo } = scenery;
    const { art, camera } = renderer;
    const parts = {
      ground: new Ground(renderer, scenery),
      buildings: new Buildings(renderer, scenery),
      props: new Props(renderer, scenery),
      smokes: smokes(art),
      airdrops: airdrops(art),
      effects: new Effects(renderer, matchInfo),
      visibility: new Visibility(),
      storm: new Storm(),
    };
    const overlays = [
      new SoundIndicators(renderer),
      aimLine(matchInfo),
      pings(camera),
      mateNames(camera, matchInfo),
      emotes(art, matchInfo),
      nameTags(renderer, matchInfo),
    ];
    const moving = [piles, cars, tracers, figures, grenades].map((part) => part(art, matchInfo));
    this.parts = [...Object.values(parts), ...moving, ...overlays];
    const { buildings, props, effects, visibility } = parts;

    // The host sends a little more than can be seen, so that things slide out from behind a corner.
    const lit = new Container({ children: moving.map(({ layer }) => layer), mask: visibility.mask });
    this.world.addChild(
      parts.ground.layer,
      drawRivers(art, matchInfo),
      buildings.below,
      props.below,
      effects.below,
      drawWallShadows(scenery),
      visibility.mask,
      lit,
      props.solid,
      effects.particles,
      props.canopies,
      visibility.shadows,
      parts.smokes.layer,
      drawWalls(art, scenery),
      buildings.above,
      parts.airdrops.layer,
      parts.storm.layer,
      ...overlays.map(({ layer }) => layer),
      effects.numbers,
    );
    renderer.stage.addChild(this.world);
  }

  update(frame: Frame, seconds: number): void {
    const { camera } = this.renderer;
    camera.update(frame.eye, frame.view, seconds);
    camera.advanceShake(seconds);
    for (const part of this.parts) part.update(frame, seconds);
    this.world.scale.set(camera.scale);
    this.world.position.copyFrom(camera.origin);
  }

  destroy(): void {
    this.world.destroy({ children: true });
  }
}
