import { Container } from "pixi.js";

/** Keeps one Pixi view per entity, creating and destroying views as the list changes between frames. */
export class ViewList<Entity, View extends Container> {
  readonly layer = new Container();
  private readonly views = new Map<number, View>();

  constructor(
    private readonly idOf: (entity: Entity, index: number) => number,
    private readonly make: (entity: Entity) => View,
  ) {}

  show(entities: Entity[], update: (view: View, entity: Entity) => void): void {
    const gone = new Set(this.views.keys());
    entities.forEach((entity, index) => {
      const id = this.idOf(entity, index);
      const view = this.views.get(id) ?? this.layer.addChild(this.make(entity));
      this.views.set(id, view);
      gone.delete(id);
      update(view, entity);
    });
    for (const id of gone) {
      this.views.get(id)?.destroy({ children: true });
      this.views.delete(id);
    }
  }
}
