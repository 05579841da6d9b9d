import { Container } from "pixi.js";
import type { Frame, Scenery } from "../client";
import { Airdrops } from "./airdrops";
import { Buildings } from "./buildings";
import { Cars } from "./cars";
import { Effects } from "./effects";
import { Figures } from "./figures";
import { Grenades, Smokes } from "./grenades";
import { Ground } from "./ground";
import { Markers } from "./markers";
import { NameTags } from "./name-tags";
import { Piles } from "./piles";
import { Props } from "./props";
import type { Renderer } from "./renderer";
import { drawRivers } from "./rivers";
import { SoundIndicators } from "./sound-indicators";
import { Storm } from "./storm";
import { Tracers } from "./tracers";
import { Visibility } from "./visibility";
import { drawWallShadows, drawWalls } from "./walls";

interface Part {
  update(frame: Frame, seconds: number): void;
}

/** The world of one match, in layers from the ground up. */
export class Scene {
  private readonly world = new Container();
  private readonly parts: Part[];

  constructor(
    private readonly renderer: Renderer,
    scenery: Scenery,
  ) {
    const { matchInfo } = scenery;
    const { art } = renderer;
    const parts = {
      ground: new Ground(renderer, scenery),
      buildings: new Buildings(renderer, scenery),
      props: new Props(renderer, scenery),
      piles: new Piles(art, matchInfo),
      cars: new Cars(art, matchInfo),
      tracers: new Tracers(art, matchInfo),
      figures: new Figures(art, matchInfo),
      grenades: new Grenades(art, matchInfo),
      smokes: new Smokes(art),
      airdrops: new Airdrops(art),
      effects: new Effects(renderer, matchInfo),
      visibility: new Visibility(),
      storm: new Storm(),
      soundIndicators: new SoundIndicators(renderer),
      markers: new Markers(renderer, matchInfo),
      tags: new NameTags(renderer, matchInfo),
    };
    this.parts = Object.values(parts);
    const { buildings, props, effects, visibility } = parts;

    // The host sends a little more than can be seen, so that things slide out from behind a corner.
    const moving = [parts.piles, parts.cars, parts.tracers, parts.figures, parts.grenades];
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
      parts.soundIndicators.layer,
      parts.markers.layer,
      parts.tags.layer,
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
