import "./public.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, call, profile } from "../../api/api";
import { links } from "../../api/router";
import { setPageTitle } from "../../base/page-title";
import { findGame, type GameEntry } from "../../engine/game";
import { formatNumber } from "../../text/catalogue";
import { t as shell } from "../../text/messages";
import { Avatar } from "../../ui/avatar";
import { useFetched } from "../../ui/hooks";
import { IconLink } from "../../ui/icon";
import { Loading, Notice } from "../../ui/notice";
import { SegmentedControl } from "../../ui/segmented-control";
import { Page } from "../top-bar/top-bar";
import { t } from "./messages";

const periods = ["day", "week", "all"] as const;
type Period = (typeof periods)[number];

interface Entry {
  rank: number;
  profile: number;
  name: string;
  avatar: number;
  /** A board has one of these two. */
  score?: number;
  wins?: number;
  kills: number;
  replay: string;
}

interface Boards {
  rules_changed: boolean;
  boards: ({ board: string } & Record<Period, Entry[]>)[];
}

function boardName(game: GameEntry, board: string): string {
  const key = `board.${board}`;
  return game.text(key) === key ? game.text(`option.mode.${board}`) : game.text(key);
}

function Row({ entry }: { entry: Entry }): JSX.Element {
  const { rank, name, score, wins = 0, kills } = entry;
  return (
    <li class={entry.profile === profile.value?.id ? "own" : undefined}>
      <b class="rank">{rank}</b>
      <Avatar of={entry.avatar} />
      <bdi class="clipped">{name}</bdi>
      <span class="result">
        <b>{score === undefined ? t("wins", { count: wins }) : formatNumber(score)}</b>
        <span class="soft small">{t("kills", { count: kills })}</span>
      </span>
      <IconLink icon="film" label={t("watch", { name })} href={links.replay(entry.replay)} />
    </li>
  );
}

function GameBoards({ game, found }: { game: GameEntry; found: Boards }): JSX.Element {
  const [name, setName] = useState(found.boards[0]?.board ?? "");
  const [period, setPeriod] = useState<Period>("day");
  const entries = found.boards.find(({ board }) => board === name)?.[period] ?? [];
  return (
    <section class="panel stack leaderboard" style={{ "--accent": game.accent }} aria-label={game.title}>
      <div class="board-choices">
        <SegmentedControl
          label={t("board")}
          choices={found.boards.map(({ board }) => board)}
          chosen={name}
          nameOf={(board) => boardName(game, board)}
          onChoose={setName}
        />
        <SegmentedControl
          label={t("period")}
          choices={periods}
          chosen={period}
          nameOf={(one) => t(`period.${one}`)}
          onChoose={setPeriod}
        />
      </div>
      {found.rules_changed && <p>{t("rulesChanged")}</p>}
      {entries.length === 0 && <p class="waiting">{t("empty")}</p>}
      <ol>
        {entries.map((entry) => (
          <Row key={entry.profile} entry={entry} />
        ))}
      </ol>
      <a class="button primary" href={links.game(game.id)}>
        {shell("play")}
      </a>
    </section>
  );
}

export function Leaderboards({ id = "" }: { id?: string }): JSX.Element {
  const game = findGame(id);
  const ranked = useFetched(api.games)?.filter(({ leaderboards }) => leaderboards.length > 0) ?? [];
  const found = useFetched(() =>
    call<Boards>("GET", `leaderboards/${encodeURIComponent(id)}`).catch((error: Error) => error),
  );
  useEffect(() => setPageTitle(() => shell("leaderboards")), []);
  if (!game) return <Notice title={shell("lost.title")} text={shell("lost.text")} />;
  if (!found) return <Loading label={shell("loading")} share={0.5} />;
  if (found instanceof Error) return <Notice title={shell("leaderboards")} text={found.message} />;
  return (
    <Page heading={shell("leaderboards")} text={t("leaderboards.text")} tools={null}>
      <nav class="board-games">
        {ranked
          .flatMap((one) => findGame(one.id) ?? [])
          .map((one) => (
            <a
              key={one.id}
              class="panel"
              href={links.leaderboards(one.id)}
              aria-current={one === game ? "page" : undefined}
              style={{ "--accent": one.accent }}
            >
              <img src={one.cover} alt="" />
              <strong>{one.title}</strong>
            </a>
          ))}
      </nav>
      {found.boards.length > 0 && <GameBoards game={game} found={found} />}
    </Page>
  );
}
