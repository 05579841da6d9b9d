import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../../api/api";
import type { Evening, PastEvening } from "../../api/evenings";
import { links } from "../../api/router";
import { setPageTitle } from "../../base/page-title";
import { findGame } from "../../engine/game";
import { DocumentTime } from "../../ui/document-time";
import { useFetched } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { Notice } from "../../ui/notice";
import { messageOf } from "../../ui/toasts";
import { Page } from "../top-bar/top-bar";
import { EveningInFull } from "./evening";
import { t } from "./messages";
import { Person } from "./person";

function Row({ evening }: { evening: PastEvening }): JSX.Element {
  const games = new Set(evening.rounds.map(({ game }) => findGame(game)?.title));
  return (
    <li>
      <a class="panel past-evening" href={links.evening(evening.id)}>
        <strong>
          <DocumentTime of={evening} />
        </strong>
        <span class="champions">
          <Icon name="trophy" />
          {evening.standings.map(
            ({ person, place }) => place === 1 && <Person key={person} evening={evening} id={person} />,
          )}
        </span>
        <span class="soft small">{[...games].join(", ")}</span>
      </a>
    </li>
  );
}

export function History(): JSX.Element {
  const evenings = useFetched(api.evenings);
  useEffect(() => setPageTitle(() => t("history")), []);
  return (
    <Page
      heading={t("history")}
      text={t(evenings?.length === 0 ? "history.empty" : "history.text")}
      tools={null}
    >
      <ul class="rooms">
        {evenings?.map((evening) => (
          <Row key={evening.id} evening={evening} />
        ))}
      </ul>
    </Page>
  );
}

export function EveningPage({ id }: { id: string }): JSX.Element | null {
  const [result, setResult] = useState<{ evening?: Evening; error?: unknown }>();
  useEffect(() => {
    setPageTitle(() => t("evening"));
    api.evening(id).then(
      (evening) => setResult({ evening }),
      (error) => setResult({ error }),
    );
  }, [id]);
  if (!result) return null;
  if (!result.evening) return <Notice title={t("evening")} text={messageOf(result.error)} />;
  const back = (
    <a class="button" href={links.evenings}>
      {t("history")}
    </a>
  );
  return (
    <Page heading={t("evening")} text="" tools={back}>
      <section class="panel stack">
        <EveningInFull evening={result.evening} />
      </section>
    </Page>
  );
}
