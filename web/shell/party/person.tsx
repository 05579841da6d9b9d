import type { JSX } from "preact";
import type { Evening } from "../../api/evenings";
import { Avatar } from "../../ui/avatar";

export interface PersonProps {
  evening: Pick<Evening, "people">;
  id: number;
}

export function Person({ evening, id }: PersonProps): JSX.Element | null {
  const person = evening.people.find(([other]) => other === id)?.[1];
  if (!person) return null;
  return (
    <span class="named">
      <Avatar of={person.avatar} />
      <bdi class="clipped">{person.name}</bdi>
    </span>
  );
}
