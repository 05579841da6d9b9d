import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Pictures } from "#web/engine/drawing";
import { useFrameLoop } from "#web/engine/frame-loop";
import type { ReplayProps } from "#web/engine/game";
import { t as shell } from "#web/text/messages";
import { IconButton } from "#web/ui/icon";
import { Loading } from "#web/ui/notice";
import { KillFeed } from "../hud/feed";
import { MapView } from "../hud/map";
import { Counters, StormClock, Team } from "../hud/status";
import { t } from "../messages";
import { openParts, ReplayPresenter } from "../presenter";
import { nobody, type ReplayCamera } from "./replay-camera";

function CameraBar({ replayCamera }: { replayCamera: ReplayCamera }): JSX.Element {
  return (
    <div class="camera-bar glass">
      <IconButton icon="previous" label={t("replay.previous")} onClick={() => replayCamera.cycle(-1)} />
      <select
        class="button"
        aria-label={t("replay.follow")}
        value={replayCamera.following.value}
        onChange={(event) => {
          replayCamera.following.value = Number(event.currentTarget.value);
        }}
      >
        <option value={nobody}>{t("replay.free")}</option>
        {replayCamera.players.value.map(({ name, alive }, place) => (
          <option key={place} value={place}>
            {alive ? name : t("replay.out", { name })}
          </option>
        ))}
      </select>
      <IconButton icon="next" label={t("replay.next")} onClick={() => replayCamera.cycle(1)} />
      <IconButton icon="minus" label={t("replay.zoomOut")} onClick={() => replayCamera.zoom(1.4)} />
      <IconButton icon="plus" label={t("replay.zoomIn")} onClick={() => replayCamera.zoom(1 / 1.4)} />
    </div>
  );
}

export function ReplayView({ pictures, ...props }: ReplayProps & { pictures: Pictures }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const presenter = useFrameLoop(
    props,
    async (lifetime) =>
      new ReplayPresenter(await openParts(canvas.current as HTMLCanvasElement, pictures, lifetime)),
  );
  const hudState = presenter?.hudState.value;
  return (
    <div class="royale" role="application" aria-label="Survival2D">
      <canvas ref={canvas} class="world" />
      {presenter && hudState ? (
        <div class="hud">
          <div class="corner-left">
            <Team {...hudState} />
            <KillFeed feed={presenter.feed} matchInfo={hudState.matchInfo} />
          </div>
          <div class="corner-right">
            <MapView whole onPick={(place) => presenter.replayCamera.lookAt(place)} />
            <Counters {...hudState} />
          </div>
          <StormClock {...hudState} />
          <CameraBar replayCamera={presenter.replayCamera} />
        </div>
      ) : (
        <Loading label={shell("loading")} share={1} />
      )}
    </div>
  );
}
