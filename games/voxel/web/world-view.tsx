import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useFrameLoop } from "#web/engine/frame-loop";
import type { MatchProps } from "#web/engine/game";

import { Loading, Notice } from "#web/ui/notice";
import { HudView } from "./hud/hud";
import { t } from "./messages";
import { Presenter } from "./presenter";

export function WorldView(props: MatchProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const loop = useFrameLoop(props, (lifetime) =>
    Presenter.start({
      canvas: canvas.current as HTMLCanvasElement,
      home: props.home,
      onLockLost: props.openMenu,
      lifetime,
    }),
  );

  const [visit, hud, loadError] = [loop?.visit.value, loop?.hud.value, loop?.loadError.value];
  const covered = props.covered || loop?.controls.panel.value !== undefined;
  if (loop) loop.controls.offline = !props.online;
  useLayoutEffect(() => loop?.controls.cover(covered), [covered, loop]);

  return (
    <div
      class={loop?.controls.hidden.value ? "voxel bare" : "voxel"}
      role="application"
      aria-label="Cybrion"
      onContextMenu={(event) => event.preventDefault()}
    >
      <canvas ref={canvas} />
      {loadError !== undefined ? (
        <Notice title={t("loadError")} text={t("loadError.text", { why: loadError })} />
      ) : loop && visit && hud?.arrived ? (
        <HudView loop={loop} visit={visit} hud={hud} covered={covered} />
      ) : (
        <Loading label={t("arriving")} share={visit ? 1 : 0.8} />
      )}
    </div>
  );
}
