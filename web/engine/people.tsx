// The avatars of the people in the match or the replay that is on screen. Games know people only by name.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Avatar } from "../ui/avatar";

export const avatarsByName = signal<ReadonlyMap<string, number>>(new Map());

/** For the shell, for as long as it shows that match. */
export function useAvatars(people: [name: string, avatar: number][]): void {
  useLayoutEffect(() => {
    avatarsByName.value = new Map(people);
  }, [JSON.stringify(people)]);
}

/** Nothing for a bot. Without a name, the first person's, for a game that has one player. */
export function PlayerAvatar({ name }: { name?: string }): JSX.Element | null {
  const all = avatarsByName.value;
  const avatar = name === undefined ? [...all.values()][0] : all.get(name);
  return avatar === undefined ? null : <Avatar of={avatar} />;
}
