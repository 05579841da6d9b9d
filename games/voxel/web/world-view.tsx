import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useFrameLoop } from "#web/engine/frame-loop";
import type { MatchProps } from "#web/engine/game";
import { errorText } from "#web/text/errors";
import { Loading, Notice } from "#web/ui/notice";
import { HudView } from "./hud/hud";
import { WatcherHud } from "./hud/watching";
import { t } from "./messages";
import { Presenter } from "./presenter";

export function WorldView(props: MatchProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const presenter = useFrameLoop(props, (lifetime) =>
    Presenter.start({
      canvas: canvas.current as HTMLCanvasElement,
      home: props.home,
      onLockLost: props.openMenu,
      lifetime,
    }),
  );

  const [world, hud, loadError] = [presenter?.world.value, presenter?.hud.value, presenter?.loadError.value];
  const covered = props.covered || presenter?.controls.panel.value !== undefined;
  if (presenter) presenter.controls.offline = !props.online;
  useLayoutEffect(() => presenter?.controls.cover(covered), [covered, presenter]);

  return (
    <div
      class={presenter?.controls.hidden.value ? "voxel bare" : "voxel"}
      role="application"
      aria-label="Cybrion"
      onContextMenu={(event) => event.preventDefault()}
    >
      <canvas ref={canvas} />
      {loadError !== undefined ? (
        <Notice
          title={t("loadError")}
          text={t("loadError.text", { why: errorText(JSON.parse(loadError)) })}
        />
      ) : !(presenter && world && hud?.arrived) ? (
        <Loading label={t("arriving")} share={world ? 1 : 0.8} />
      ) : world.scenery.watching ? (
        <WatcherHud presenter={presenter} world={world} hud={hud} />
      ) : (
        <HudView presenter={presenter} world={world} hud={hud} covered={covered} />
      )}
    </div>
  );
}
