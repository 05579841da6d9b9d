import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ApiError, documents, type ReplayIndex, replays, signIn } from "../../api/api";
import { links } from "../../api/router";
import { clock } from "../../base/clock";
import { setPageTitle } from "../../base/page-title";
import { LazyDebugOverlay } from "../../engine/debug/lazy-overlay";
import { findGame, type GameEntry, type LoadedGame, loadToDraw, nameIn } from "../../engine/game";
import { isUiKeyEvent } from "../../engine/input/keyboard";
import { clearLooks, setLooks } from "../../engine/looks";
import { useAvatars } from "../../engine/people";
import { t } from "../../text/messages";
import { IconButton, IconLink } from "../../ui/icon";
import { Loading, Notice } from "../../ui/notice";
import { messageOf } from "../../ui/toasts";
import { MuteButton } from "../top-bar/top-bar";
import { ReplayClock, speeds } from "./replay-clock";
import { verdictOf } from "./result";

const skipSeconds = 5;

interface Opened {
  index: ReplayIndex;
  entry: GameEntry;
  Replay: NonNullable<LoadedGame["Replay"]>;
}

function Marks({ replayClock, entry }: { replayClock: ReplayClock; entry: GameEntry }): JSX.Element {
  return (
    <div class="marks">
      {replayClock.index.marks.map(({ tick, victim, by }, number) => (
        <button
          key={number}
          type="button"
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
          style={{ left: `${(100 * (tick - replayClock.first)) / (replayClock.last - replayClock.first)}%` }}
          title={t(by ? "replay.kill" : "replay.fall", {
            victim: nameIn(entry, "unit", victim),
            by: nameIn(entry, "unit", by),
          })}
          onClick={() => replayClock.seek(tick - 2 * replayClock.index.ticks_per_second)}
        />
      ))}
    </div>
  );
}

function Position({ replayClock }: { replayClock: ReplayClock }): JSX.Element {
  const time = (tick: number): string =>
    clock((tick - replayClock.first) / replayClock.index.ticks_per_second);
  const tick = Math.round(replayClock.tick.value);
  return (
    <>
      <input
        type="range"
        aria-label={t("replay.position")}
        aria-valuetext={time(tick)}
        min={replayClock.first}
        max={replayClock.last}
        value={tick}
        style={{
          "--played": `${(100 * (tick - replayClock.first)) / (replayClock.last - replayClock.first)}%`,
        }}
        onInput={(event) => replayClock.seek(event.currentTarget.valueAsNumber)}
        onPointerUp={(event) => event.currentTarget.blur()}
      />
      <span class="time">
        {time(tick)} <span class="soft">/ {time(replayClock.last)}</span>
      </span>
    </>
  );
}

function Transport({ replayClock, entry }: { replayClock: ReplayClock; entry: GameEntry }): JSX.Element {
  useEffect(() => {
    const actions: Record<string, () => void> = {
      Space: () => replayClock.toggle(),
      ArrowLeft: () => replayClock.skip(-skipSeconds),
      ArrowRight: () => replayClock.skip(skipSeconds),
    };
    const onKey = (event: KeyboardEvent): void => {
      if (actions[event.code] === undefined || isUiKeyEvent(event)) return;
      event.preventDefault();
      actions[event.code]?.();
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, [replayClock]);
  // Whoever picks a speed with the pointer expects the keys to go on working the replay.
  const pointed = useRef(false);
  const playing = replayClock.playing.value;
  return (
    <div class="transport">
      <IconButton
        icon={playing ? "pause" : "play"}
        label={t(playing ? "replay.pause" : "replay.play")}
        onClick={() => replayClock.toggle()}
      />
      <div class="scrub">
        <Marks replayClock={replayClock} entry={entry} />
        <Position replayClock={replayClock} />
      </div>
      <select
        class="button"
        aria-label={t("replay.speed")}
        value={replayClock.speed.value}
        onPointerDown={() => {
          pointed.current = true;
        }}
        onBlur={() => {
          pointed.current = false;
        }}
        onChange={(event) => {
          replayClock.speed.value = Number(event.currentTarget.value);
          if (pointed.current) event.currentTarget.blur();
        }}
      >
        {speeds.map((speed) => (
          <option key={speed} value={speed}>
            {t("replay.times", { speed })}
          </option>
        ))}
      </select>
    </div>
  );
}

function Ending({ replayClock, entry }: { replayClock: ReplayClock; entry: GameEntry }): JSX.Element | null {
  if (replayClock.playing.value || replayClock.tick.value < replayClock.last) return null;
  const { winner, complete } = replayClock.index;
  return <p class="replay-ending panel">{complete ? verdictOf(entry, winner) : t("replay.cutHere")}</p>;
}

function Player({
  id,
  index,
  entry,
  Replay,
  onFailure,
}: Opened & { id: string; onFailure(error: unknown): void }): JSX.Element {
  const replayClock = useMemo(() => new ReplayClock(id, index, onFailure), []);
  useAvatars(Object.entries(index.avatars ?? {}));
  return (
    <main class="match replay" style={{ "--accent": entry.accent }}>
      <Replay
        codec={index.codec}
        seat={index.viewer?.seat}
        advance={(now) => replayClock.advance(now)}
        onFailure={onFailure}
      />
      <div class="match-bar">
        <IconLink icon="back" label={t("replays")} href={links.replays} />
        <MuteButton />
        <IconLink icon="download" label={t("replay.save")} href={documents.downloadUrl(id)} download />
      </div>
      <LazyDebugOverlay live={false} />
      <Ending replayClock={replayClock} entry={entry} />
      <Transport replayClock={replayClock} entry={entry} />
    </main>
  );
}

async function open(
  id: string,
  onProgress: (share: number) => void,
  isWanted: () => boolean,
): Promise<Opened> {
  const [index] = await Promise.all([replays.index(id), signIn()]);
  if (index.segments.length === 0) throw new ApiError("empty_replay");
  const entry = findGame(index.game);
  if (entry && isWanted()) await setLooks(entry, index.looks);
  const Replay = entry && (await loadToDraw(entry, onProgress)).Replay;
  if (!entry || !Replay) throw new ApiError("unplayable_replay");
  setPageTitle(() => t("replay.title", { game: entry.title }));
  return { index, entry, Replay };
}

export function ReplayScreen({ id }: { id: string }): JSX.Element {
  const [progress, setProgress] = useState(0.05);
  const [result, setResult] = useState<{ opened?: Opened; error?: unknown }>();
  const fail = (error: unknown): void => setResult({ error });
  useLayoutEffect(() => {
    let wanted = true;
    open(id, setProgress, () => wanted).then((opened) => setResult({ opened }), fail);
    return () => {
      wanted = false;
      clearLooks();
    };
  }, [id]);
  if (result === undefined) return <Loading label={t("loading")} share={progress} />;
  if (result.opened) return <Player id={id} {...result.opened} onFailure={fail} />;
  const { error } = result;
  const text = error instanceof ApiError ? error.message : t("replay.broken", { detail: messageOf(error) });
  return (
    <Notice title={t("replay.failed")} text={text}>
      <a class="button primary" href={links.replays}>
        {t("replays")}
      </a>
    </Notice>
  );
}
