// The owner's queue of reports, and the mutes and bans that are in force.

import "./moderation.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { links } from "../../api/router";
import { findGame } from "../../engine/game";
import { t as shell } from "../../text/messages";
import { Button } from "../../ui/button";
import { Confirm } from "../../ui/confirm";
import { DocumentTime } from "../../ui/document-time";
import { usePolling } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { toastError } from "../../ui/toasts";
import { t } from "./messages";
import { moderationApi, type Report, type Sanction } from "./moderation-api";
import { SanctionButton } from "./sanction-button";

const refreshMs = 4000;
const reportsShown = 20;

function ReportCard({ report, onChange }: { report: Report; onChange(): void }): JSX.Element {
  const [dismissing, setDismissing] = useState(false);
  const { profile, name, reporter_name, chat, figures } = report;
  const title = shell("owner.profile", { name, id: profile });
  return (
    <li class="panel stack report" aria-label={title}>
      <div class="owner-text">
        <h3>
          <bdi>{title}</bdi> <span class="chip">{t(`reason.${report.reason}`)}</span>
        </h3>
        <span class="soft small">
          {findGame(report.game)?.title} · <DocumentTime of={{ saved_at: report.created_at }} /> ·{" "}
          <bdi>{reporter_name === null ? t("queue.flagged") : t("queue.by", { name: reporter_name })}</bdi>
        </span>
      </div>
      {report.note !== "" && <q>{report.note}</q>}
      {figures.map(({ kind, count, out_of }) => (
        <p key={kind}>{t(`figure.${kind}`, { count, total: out_of })}</p>
      ))}
      {figures.length > 0 && <p class="soft small">{t("queue.noProof")}</p>}
      {chat.length > 0 && (
        <div class="report-chat">
          {chat.map((line, place) => (
            <p key={place} class={line.profile === profile ? "chat-line accused" : "chat-line"}>
              <bdi class="speaker">{line.name}</bdi> <bdi>{line.text}</bdi>
            </p>
          ))}
        </div>
      )}
      {report.recording && <p class="soft small">{t("queue.recording")}</p>}
      <div class="choices">
        {report.replay && (
          <a class="button" href={links.replay(report.replay)} target="_blank" rel="noreferrer">
            <Icon name="film" />
            {shell("after.replay")}
          </a>
        )}
        <SanctionButton target={report} onImposed={onChange} />
        <Button icon="check" onClick={() => setDismissing(true)}>
          {t("queue.dismiss")}
        </Button>
      </div>
      {dismissing && (
        <Confirm
          title={t("queue.dismissAsk")}
          text={t("queue.dismissText")}
          action={t("queue.dismiss")}
          onConfirm={() => moderationApi.dismiss(report.id).then(onChange, toastError)}
          onClose={() => setDismissing(false)}
        />
      )}
    </li>
  );
}

function SanctionRow({ sanction, onChange }: { sanction: Sanction; onChange(): void }): JSX.Element {
  const { id, kind, profile, name, address } = sanction;
  const who = [profile !== null && shell("owner.profile", { name: name ?? "", id: profile }), address];
  return (
    <li class="panel owner-row">
      <div class="owner-text">
        <bdi class="sanctioned">{who.filter(Boolean).join(", ")}</bdi>
        <span class="soft small">
          {t(`${kind}.until`)} <DocumentTime of={{ saved_at: sanction.ends_at }} />
        </span>
      </div>
      <Button onClick={() => moderationApi.lift(id).then(onChange, toastError)}>{t("sanction.lift")}</Button>
    </li>
  );
}

export function ModerationQueue(): JSX.Element {
  const [reports, setReports] = useState<Report[]>([]);
  const [sanctions, setSanctions] = useState<Sanction[]>([]);
  // The page around it tells of a host that has gone.
  const refresh = (): void =>
    void Promise.all([
      moderationApi.reports().then(setReports),
      moderationApi.sanctions().then(setSanctions),
    ]).catch(() => {});
  usePolling(refresh, refreshMs);
  return (
    <>
      <section class="stack">
        <h2>{t("queue", { count: reports.length })}</h2>
        {reports.length === 0 && <p class="soft">{t("queue.empty")}</p>}
        <ul class="stack">
          {reports.slice(0, reportsShown).map((report) => (
            <ReportCard key={report.id} report={report} onChange={refresh} />
          ))}
        </ul>
      </section>
      {sanctions.length > 0 && (
        <section class="stack">
          <h2>{t("sanctions")}</h2>
          <ul class="stack">
            {sanctions.map((sanction) => (
              <SanctionRow key={sanction.id} sanction={sanction} onChange={refresh} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
