import { Container } from "pixi.js";

/** Keeps one view for each thing in a list that changes from frame to frame. */
export class Cast<Thing, View extends Container> {
  readonly layer = new Container();
  private readonly views = new Map<number, View>();

  constructor(
    private readonly idOf: (thing: Thing, index: number) => number,
    private readonly make: (thing: Thing) => View,
  ) {}

  show(things: Thing[], update: (view: View, thing: Thing) => void): void {
    const gone = new Set(this.views.keys());
    things.forEach((thing, index) => {
      const id = this.idOf(thing, index);
      const view = this.views.get(id) ?? this.layer.addChild(this.make(thing));
      this.views.set(id, view);
      gone.delete(id);
      update(view, thing);
    });
    for (const id of gone) {
      this.views.get(id)?.destroy({ children: true });
      this.views.delete(id);
    }
  }
}
