import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { ApiError, documents, type ReplayIndex, replays, signIn } from "../api";
import { clock } from "../clock";
import { findGame, type GameEntry, type LoadedGame, loadToDraw, nameIn } from "../game";
import { isForThePage } from "../input/keyboard";
import { t } from "../messages";
import { setPageTitle } from "../page-title";
import { links } from "../router";
import { IconButton, IconLink } from "../ui/icon";
import { Loading, Notice } from "../ui/notice";
import { messageOf } from "../ui/toasts";
import { MuteButton } from "../ui/top-bar";
import { Deck, speeds } from "./deck";

const skipSeconds = 5;

interface Opened {
  index: ReplayIndex;
  entry: GameEntry;
  Replay: NonNullable<LoadedGame["Replay"]>;
}

function Marks({ deck, entry }: { deck: Deck; entry: GameEntry }): JSX.Element {
  return (
    <div class="marks">
      {deck.index.marks.map(({ tick, victim, by }, number) => (
        <button
          key={number}
          type="button"
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
          style={{ left: `${(100 * (tick - deck.first)) / (deck.last - deck.first)}%` }}
          title={t(by ? "replay.kill" : "replay.fall", {
            victim: nameIn(entry, "unit", victim),
            by: nameIn(entry, "unit", by),
          })}
          onClick={() => deck.seek(tick - 2 * deck.index.ticks_per_second)}
        />
      ))}
    </div>
  );
}

function Position({ deck }: { deck: Deck }): JSX.Element {
  const time = (tick: number): string => clock((tick - deck.first) / deck.index.ticks_per_second);
  const tick = Math.round(deck.tick.value);
  return (
    <>
      <input
        type="range"
        aria-label={t("replay.position")}
        aria-valuetext={time(tick)}
        min={deck.first}
        max={deck.last}
        value={tick}
        style={{ "--played": `${(100 * (tick - deck.first)) / (deck.last - deck.first)}%` }}
        onInput={(event) => deck.seek(event.currentTarget.valueAsNumber)}
        onPointerUp={(event) => event.currentTarget.blur()}
      />
      <span class="time">
        {time(tick)} <span class="soft">/ {time(deck.last)}</span>
      </span>
    </>
  );
}

function Transport({ deck, entry }: { deck: Deck; entry: GameEntry }): JSX.Element {
  useEffect(() => {
    const actions: Record<string, () => void> = {
      Space: () => deck.toggle(),
      ArrowLeft: () => deck.skip(-skipSeconds),
      ArrowRight: () => deck.skip(skipSeconds),
    };
    const onKey = (event: KeyboardEvent): void => {
      if (actions[event.code] === undefined || isForThePage(event)) return;
      event.preventDefault();
      actions[event.code]?.();
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, [deck]);
  // Whoever picks a speed with the pointer expects the keys to go on working the replay.
  const pointed = useRef(false);
  const playing = deck.playing.value;
  return (
    <div class="transport">
      <IconButton
        icon={playing ? "pause" : "play"}
        label={t(playing ? "replay.pause" : "replay.play")}
        onClick={() => deck.toggle()}
      />
      <div class="scrub">
        <Marks deck={deck} entry={entry} />
        <Position deck={deck} />
      </div>
      <select
        class="button"
        aria-label={t("replay.speed")}
        value={deck.speed.value}
        onPointerDown={() => {
          pointed.current = true;
        }}
        onBlur={() => {
          pointed.current = false;
        }}
        onChange={(event) => {
          deck.speed.value = Number(event.currentTarget.value);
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

function Ending({ deck, entry }: { deck: Deck; entry: GameEntry }): JSX.Element | null {
  if (deck.playing.value || deck.tick.value < deck.last) return null;
  const { winner, complete } = deck.index;
  const verdict = winner
    ? t("replay.winner", { name: nameIn(entry, "winner", winner) })
    : t("replay.noWinner");
  return <p class="replay-ending panel">{complete ? verdict : t("replay.cutHere")}</p>;
}

function Player({
  id,
  index,
  entry,
  Replay,
  onFailure,
}: Opened & { id: string; onFailure(error: unknown): void }): JSX.Element {
  const deck = useMemo(() => new Deck(id, index, onFailure), []);
  return (
    <main class="match replay" style={{ "--accent": entry.accent }}>
      <Replay codec={index.codec} advance={(now) => deck.advance(now)} onFailure={onFailure} />
      <div class="match-bar">
        <IconLink icon="back" label={t("replays")} href={links.replays} />
        <MuteButton />
        <IconLink icon="download" label={t("replay.save")} href={documents.downloadUrl(id)} download />
      </div>
      <Ending deck={deck} entry={entry} />
      <Transport deck={deck} entry={entry} />
    </main>
  );
}

async function open(id: string, onProgress: (share: number) => void): Promise<Opened> {
  const [index] = await Promise.all([replays.index(id), signIn()]);
  if (index.segments.length === 0) throw new ApiError("empty_replay");
  const entry = findGame(index.game);
  const Replay = entry && (await loadToDraw(entry, onProgress)).Replay;
  if (!entry || !Replay) throw new ApiError("unplayable_replay");
  setPageTitle(() => t("replay.title", { game: entry.title }));
  return { index, entry, Replay };
}

export function ReplayScreen({ id }: { id: string }): JSX.Element {
  const [progress, setProgress] = useState(0.05);
  const [result, setResult] = useState<{ opened?: Opened; error?: unknown }>();
  const fail = (error: unknown): void => setResult({ error });
  useEffect(() => void open(id, setProgress).then((opened) => setResult({ opened }), fail), [id]);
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
