import { stored } from "#web/base/stored";

/** The hints that this browser has completed, and the enemies that have been introduced. */
const learnt = stored<string[]>("towers.learnt", []);

export const wants = (lesson: string): boolean => !learnt.value.includes(lesson);

export function learn(lesson: string | undefined): void {
  if (lesson && wants(lesson)) learnt.value = [...learnt.value, lesson];
}
