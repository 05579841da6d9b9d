import { Fragment, type JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { documents, type ReplayFacts, type StoredDocument } from "../../api/api";
import { links } from "../../api/router";
import { clock } from "../../base/clock";
import { setPageTitle } from "../../base/page-title";
import { findGame } from "../../engine/game";
import { t } from "../../text/messages";
import { Avatar } from "../../ui/avatar";
import { ConfirmDelete } from "../../ui/confirm-delete";
import { DocumentTime } from "../../ui/document-time";
import { FileButton } from "../../ui/file-button";
import { Icon, IconButton, IconLink } from "../../ui/icon";
import { toastError } from "../../ui/toasts";
import { optionText } from "../option-text";
import { Page } from "../top-bar/top-bar";
import { resultOf } from "./result";

const mostNamed = 4;

type Replay = StoredDocument<ReplayFacts>;

function Row({ replay, onChange }: { replay: Replay; onChange(): void }): JSX.Element | null {
  const [deleting, setDeleting] = useState(false);
  const { id, kept, facts } = replay;
  const game = findGame(replay.game);
  if (!game) return null;
  const { label = [], people = [] } = facts;
  const avatars = new Map(Object.entries(facts.avatars ?? {}));
  const unnamed = people.length - mostNamed;
  return (
    <li class="panel document replay-row" style={{ "--accent": game.accent }}>
      <img src={game.cover} alt="" />
      <div class="document-text">
        <a href={links.replay(id)}>{game.title}</a>
        <bdi>{label.map(([key, value]) => optionText(game, key, value)).join(" · ")}</bdi>
        <bdi class="replay-result">{resultOf(game, facts)}</bdi>
        <bdi class="soft small">
          {people.slice(0, mostNamed).map((name, place) => (
            <Fragment key={place}>
              {place > 0 && ", "}
              {avatars.has(name) && <Avatar of={avatars.get(name) ?? 0} />}
              {name}
            </Fragment>
          ))}
          {unnamed > 0 && ` +${unnamed}`}
        </bdi>
        <span class="soft small">
          <DocumentTime of={replay} /> · {clock(Math.max(1, facts.seconds))}
        </span>
      </div>
      <div class="document-tools">
        <IconButton
          icon={kept ? "starred" : "star"}
          label={t(kept ? "replay.release" : "replay.keep")}
          onClick={() => documents.change(id, { kept: !kept }).then(onChange, toastError)}
        />
        <IconLink icon="download" label={t("replay.save")} href={documents.downloadUrl(id)} download />
        <IconButton icon="bin" label={t("delete")} onClick={() => setDeleting(true)} />
      </div>
      {deleting && (
        <ConfirmDelete
          document={id}
          title={t("replay.delete")}
          text={t("replay.deleteText")}
          onDeleted={onChange}
          onClose={() => setDeleting(false)}
        />
      )}
    </li>
  );
}

export function ReplayLibrary(): JSX.Element {
  const [all, setAll] = useState<Replay[]>();
  const [busy, setBusy] = useState(false);
  const refresh = (): void => void documents.list<ReplayFacts>("replay").then(setAll, toastError);
  useEffect(() => {
    setPageTitle(() => t("replays"));
    refresh();
  }, []);
  const open = async (file: File): Promise<void> => {
    setBusy(true);
    try {
      location.hash = links.replay((await documents.upload(file, "replay")).id);
    } catch (error) {
      toastError(error);
      setBusy(false);
    }
  };
  const upload = (
    <FileButton
      label={t(busy ? "loading" : "replays.open")}
      disabled={busy}
      onChoose={([file]) => open(file)}
    />
  );
  return (
    <Page heading={t("replays")} text={t("replays.text")} tools={upload}>
      {all?.length === 0 && (
        <div class="panel empty">
          <Icon name="film" />
          <p class="soft">{t("replays.empty")}</p>
          <a class="button primary" href={links.home}>
            {t("home.back")}
          </a>
        </div>
      )}
      <ul class="documents">
        {all?.map((replay) => (
          <Row key={replay.id} replay={replay} onChange={refresh} />
        ))}
      </ul>
    </Page>
  );
}
