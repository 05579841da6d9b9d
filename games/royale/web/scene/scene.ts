import { Container } from "pixi.js";
import type { Frame, Scenery } from "../core";
import { Effects } from "./effects";
import { Figures } from "./figures";
import { Ground } from "./ground";
import { Light } from "./light";
import { Markers } from "./markers";
import { NameTags } from "./name-tags";
import { Piles } from "./piles";
import { Props } from "./props";
import type { Stage } from "./stage";
import { Storm } from "./storm";
import { Tracers } from "./tracers";
import { drawWallShadows, drawWalls } from "./walls";

interface Part {
  update(frame: Frame, seconds: number): void;
}

/** The world of one match, in layers from the ground up. */
export class Scene {
  private readonly world = new Container();
  private readonly parts: Part[];

  constructor(
    private readonly stage: Stage,
    scenery: Scenery,
  ) {
    const { briefing } = scenery;
    const ground = new Ground(stage, scenery);
    const props = new Props(stage, briefing);
    const piles = new Piles(stage.art, briefing);
    const tracers = new Tracers(stage.art, briefing);
    const figures = new Figures(stage.art, briefing);
    const effects = new Effects(stage, briefing);
    const light = new Light();
    const storm = new Storm();
    const markers = new Markers(stage, briefing);
    const tags = new NameTags(stage, briefing);
    this.parts = [ground, props, piles, tracers, figures, effects, light, storm, markers, tags];

    // The host sends a little more than can be seen, so that things slide out from behind a corner.
    const lit = new Container({ children: [piles.layer, tracers.layer, figures.layer], mask: light.mask });
    this.world.addChild(ground.layer, props.below, effects.below, drawWallShadows(scenery), light.mask, lit);
    this.world.addChild(
      props.solid,
      effects.particles,
      props.canopies,
      light.shadows,
      drawWalls(stage.art, scenery),
    );
    this.world.addChild(storm.layer, markers.layer, tags.layer, effects.numbers);
    stage.root.addChild(this.world);
  }

  update(frame: Frame, seconds: number): void {
    this.stage.camera.follow(frame.eye, frame.view, seconds);
    for (const part of this.parts) part.update(frame, seconds);
    this.stage.camera.apply(this.world);
  }

  destroy(): void {
    this.world.destroy({ children: true });
  }
}
