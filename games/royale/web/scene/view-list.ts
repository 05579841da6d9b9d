import { Container } from "pixi.js";
import type { Frame } from "../client";

/** A layer of the scene. */
export interface Part {
  readonly layer: Container;
  update(frame: Frame, seconds: number): void;
}

interface ViewListSpec<Entity, View> {
  select(frame: Frame): Entity[];
  make(entity: Entity): View;
  update(view: View, entity: Entity, seconds: number, frame: Frame): void;
}

/** Keeps one Pixi view per entity. An entity is known by its `id`, or else by its place in the list. */
export function viewList<Entity extends object, View extends Container>(
  spec: ViewListSpec<Entity, View>,
): Part {
  const layer = new Container();
  const views = new Map<unknown, View>();
  const update = (frame: Frame, seconds: number): void => {
    const gone = new Set(views.keys());
    spec.select(frame).forEach((entity, index) => {
      const id = "id" in entity ? entity.id : index;
      const view = views.get(id) ?? layer.addChild(spec.make(entity));
      views.set(id, view);
      gone.delete(id);
      spec.update(view, entity, seconds, frame);
    });
    for (const id of gone) {
      views.get(id)?.destroy({ children: true });
      views.delete(id);
    }
  };
  return { layer, update };
}
