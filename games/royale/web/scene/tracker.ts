/** Keeps some state for each entity, such as an animation's, for as long as it is in every frame. */
export class Tracker<Entity extends { id: number }, State> {
  private states = new Map<number, State>();

  constructor(private readonly start: (entity: Entity) => State) {}

  /** Call it once a frame. */
  follow(entities: Entity[]): [Entity, State][] {
    const before = this.states;
    const pairs = entities.map((entity): [Entity, State] => [
      entity,
      before.get(entity.id) ?? this.start(entity),
    ]);
    this.states = new Map(pairs.map(([{ id }, state]) => [id, state]));
    return pairs;
  }
}
