import { Container, type Sprite } from "pixi.js";
import { EffectKind } from "#generated/royale_generated";
import { ease, noise } from "#web/engine/drawing";
import { type Frame, landAt, type MatchInfo, type Scenery } from "../client";
import type { Art } from "./art";
import type { Renderer } from "./renderer";

type Prop = Frame["changedProps"][number];
type Kind = MatchInfo["obstacleKinds"][number];

const canopyKinds = 3;

class PropView {
  readonly below: Container;
  readonly solid: Container;
  readonly canopy: Sprite | undefined;
  wobble = 0;
  private readonly cracks: Sprite;
  private readonly shadow: Sprite;
  private remains: Sprite | undefined;
  private standing = true;

  constructor(
    private readonly art: Art,
    readonly place: Prop,
    private readonly kind: Kind,
    land: string | undefined,
  ) {
    const { x, y } = place;
    const sized = (name: string, radius: number): Sprite => art.sized(name, 2.08 * radius);
    const body = sized(kind.id, kind.radius);
    if (!kind.square) body.rotation = noise(x, y, 1) - 0.5;
    this.cracks = sized("cracks-0", kind.radius);
    this.solid = new Container({ x, y, children: kind.radius > 0 ? [body, this.cracks] : [] });

    this.shadow = kind.square
      ? art.boxShadow(11, 15, 2 * kind.radius, 2 * kind.radius, 0.26)
      : art.shadow(Math.max(kind.radius, kind.canopy), kind.canopy > 0 && kind.radius > 0 ? 28 : 16);
    this.below = new Container({ x, y, children: [this.shadow] });

    // Trees of one kind grow near each other.
    const species = Math.floor(
      canopyKinds * noise(Math.floor(x / 1500), Math.floor(y / 1500), noise(x, y, 2) < 0.8 ? 0 : 1),
    );
    const native = `${kind.id}-canopy-${land}`;
    if (kind.canopy > 0)
      this.canopy = sized(art.has(native) ? native : `${kind.id}-canopy-${species}`, 1.03 * kind.canopy);
    this.canopy?.position.set(x, y);
  }

  setSoundness(soundness: number): void {
    this.cracks.visible = soundness < 0.9;
    this.cracks.texture = this.art.texture(soundness < 0.5 ? "cracks-1" : "cracks-0");
    this.standing = soundness > 0;
    this.shadow.visible = this.standing;
    if (!this.standing && !this.remains) {
      this.remains = this.below.addChild(this.art.sprite(`${this.kind.id}-remains`));
      this.remains.rotation = 6 * noise(this.place.x, this.place.y, 3);
    }
    if (this.remains) this.remains.visible = !this.standing;
  }

  update(onScreen: boolean, underneath: boolean, seconds: number): void {
    this.below.visible = onScreen;
    this.solid.visible = onScreen && this.standing;
    this.wobble = ease(this.wobble, 0, seconds, 0.07);
    this.solid.scale.set(1 - 0.06 * this.wobble);
    if (!this.canopy) return;
    this.canopy.visible = this.solid.visible;
    this.canopy.alpha = ease(this.canopy.alpha, underneath ? 0.22 : 1, seconds, 0.08);
    this.canopy.rotation = 0.05 * this.wobble;
  }
}

/** Trees, bushes, rocks and crates, as they were last seen. */
export class Props {
  readonly below = new Container();
  readonly solid = new Container();
  readonly canopies = new Container();
  private readonly views = new Map<number, PropView>();

  constructor(
    private readonly renderer: Renderer,
    private readonly scenery: Scenery,
  ) {}

  update(frame: Frame, seconds: number): void {
    for (const prop of frame.changedProps)
      (this.views.get(prop.id) ?? this.add(prop))?.setSoundness(prop.soundness);
    const blows = frame.effects.filter(({ kind }) => kind === EffectKind.ObstacleHit);
    const reach = 1.1 * this.scenery.matchInfo.tile;
    for (const [id, view] of this.views) {
      const { x, y } = view.place;
      if (blows.some((blow) => Math.abs(blow.x - x) < reach && Math.abs(blow.y - y) < reach)) view.wobble = 1;
      view.update(this.renderer.camera.sees(view.place, 2 * reach), frame.openCanopies.includes(id), seconds);
    }
  }

  private add(prop: Prop): PropView | undefined {
    const { obstacleKinds, lands } = this.scenery.matchInfo;
    const kind = obstacleKinds[prop.kind];
    if (kind === undefined || kind.id === "door") return undefined;
    const view = new PropView(this.renderer.art, prop, kind, lands[landAt(this.scenery, prop)]?.id);
    this.below.addChild(view.below);
    this.solid.addChild(view.solid);
    if (view.canopy) this.canopies.addChild(view.canopy);
    this.views.set(prop.id, view);
    return view;
  }
}
