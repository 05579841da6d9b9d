import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { stored } from "#web/base/stored";
import { device } from "#web/engine/input/device";
import type { Hud } from "../client";
import { t } from "../messages";
import { keys } from "../preferences";

/** The tutorial's steps, each shown until it is done. */
const lessons = [
  { name: "place", isDone: (hud: Hud) => hud.canUndo },
  { name: "fly", isDone: (hud: Hud) => hud.flying },
  { name: "box", isDone: (hud: Hud) => hud.corners === 2 },
] as const;
const passed = stored("voxel.taught", 0);

export function Tutorial({ hud }: { hud: Hud }): JSX.Element | null {
  const lesson = hud.builds ? lessons[passed.value] : undefined;
  const done = lesson?.isDone(hud);
  useEffect(() => {
    if (done) ++passed.value;
  }, [done, lesson]);
  if (!lesson || done || hud.corners > 0 || hud.pasting) return null;
  const labels = { rise: keys.label("rise"), sink: keys.label("sink"), mark: keys.label("mark") };
  return (
    <p key={lesson.name} class="lesson" role="status">
      {t(`lesson.${lesson.name}${device.value === "touch" ? ".touch" : ""}`, labels)}
    </p>
  );
}
