import type { JSX } from "preact";
import { PlayerAvatar } from "#web/engine/people";
import { IconButton } from "#web/ui/icon";
import { hasRespawns } from "../client";
import { KillFeed } from "../hud/feed";
import { GoalClock, Standings } from "../hud/goal";
import { MapView } from "../hud/map";
import type { HudState } from "../hud/state";
import { Counters, StormClock, Team } from "../hud/status";
import { t } from "../messages";
import type { ReplayPresenter } from "../presenter";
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

function Followed({ replayCamera }: { replayCamera: ReplayCamera }): JSX.Element | null {
  const name = replayCamera.players.value[replayCamera.following.value]?.name;
  if (name === undefined) return null;
  return (
    <p class="followed glass">
      <PlayerAvatar name={name} /> <bdi class="clipped">{name}</bdi>
    </p>
  );
}

export function ReplayHud({
  presenter,
  ...hudState
}: HudState & { presenter: ReplayPresenter }): JSX.Element {
  return (
    <div class="hud">
      <div class="corner-left">
        {hudState.mates.length < 2 && <Followed replayCamera={presenter.replayCamera} />}
        <Standings {...hudState} />
        <Team {...hudState} />
        <KillFeed feed={presenter.feed} matchInfo={hudState.matchInfo} />
      </div>
      <div class="corner-right">
        <MapView whole onPick={(place) => presenter.replayCamera.lookAt(place)} />
        <Counters {...hudState} />
      </div>
      {hasRespawns(hudState.matchInfo) ? <GoalClock {...hudState} /> : <StormClock {...hudState} />}
      <CameraBar replayCamera={presenter.replayCamera} />
    </div>
  );
}
