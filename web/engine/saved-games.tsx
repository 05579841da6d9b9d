import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { documents, type StoredDocument } from "../api/api";
import { t } from "../text/messages";
import { Confirm } from "../ui/confirm";
import { ConfirmDelete } from "../ui/confirm-delete";
import { DocumentTime } from "../ui/document-time";
import { Icon, IconButton, IconLink } from "../ui/icon";
import { toastError } from "../ui/toasts";
import { findGame, type GameEntry, type LibraryProps, type SaveFacts } from "./game";

type Save = StoredDocument<SaveFacts>;

interface SavedGamesProps extends Pick<LibraryProps, "play"> {
  game: string;
  kind: string;
  /** In place of the game's cover. */
  picture?(save: Save): ComponentChildren;
}

interface RowProps extends Omit<SavedGamesProps, "game" | "kind"> {
  entry: GameEntry;
  save: Save;
  onChange(): void;
}

function Row({ entry, save, play, picture, onChange }: RowProps): JSX.Element {
  const [asking, setAsking] = useState<"restore" | "delete">();
  const close = (): void => setAsking(undefined);
  const words = "mode" in save.facts ? entry.describeSave?.(save.facts) : undefined;
  const name = words?.title ?? t("saves.unreadable");
  const open = (): void => (save.replaced ? setAsking("restore") : play({ start: true, document: save.id }));
  return (
    <li class="panel document">
      {(words && picture?.(save)) || <img src={entry.cover} alt="" />}
      <div class="document-text">
        {words ? (
          <button type="button" onClick={open}>
            <bdi>{t(save.replaced ? "saves.restore" : "saves.resume", { name })}</bdi>
          </button>
        ) : (
          <strong>{name}</strong>
        )}
        <span class="soft small">{words?.detail ?? t("saves.unreadableText")}</span>
        {save.facts.pack && <bdi class="soft small">{t("pack.with", { name: save.facts.pack })}</bdi>}
        <span class="soft small">
          <DocumentTime of={save} />
        </span>
      </div>
      <div class="document-tools">
        {!words && save.replaced && <IconButton icon="undo" label={t("saves.bringBack")} onClick={open} />}
        {!words && (
          <IconLink icon="download" label={t("replay.save")} href={documents.downloadUrl(save.id)} download />
        )}
        <IconButton icon="bin" label={t("saves.delete", { name })} onClick={() => setAsking("delete")} />
      </div>
      {asking === "restore" && (
        <Confirm
          title={t("saves.restoreAsk")}
          text={t("saves.restoreText")}
          action={t("saves.bringBack")}
          onConfirm={() => documents.restore(save.id).then(onChange, toastError)}
          onClose={close}
        />
      )}
      {asking === "delete" && (
        <ConfirmDelete
          document={save.id}
          title={t("saves.deleteAsk")}
          text={t(save.replaced ? "owner.deleteText" : "saves.deleteText")}
          onDeleted={onChange}
          onClose={close}
        />
      )}
    </li>
  );
}

/** A game's saves, for its page: those to resume, and those that can be brought back. */
export function SavedGames({ game, kind, ...rest }: SavedGamesProps): JSX.Element | null {
  const [saves, setSaves] = useState<Save[]>([]);
  const refresh = (): void => void documents.list<SaveFacts>(kind, game).then(setSaves, toastError);
  useEffect(() => {
    refresh();
    // Another tab may have played meanwhile.
    window.addEventListener("focus", refresh);
    return () => window.removeEventListener("focus", refresh);
  }, []);

  const entry = findGame(game);
  if (!entry || saves.length === 0) return null;
  const list = (shown: Save[]): JSX.Element => (
    <ul class="documents">
      {shown.map((save) => (
        <Row key={save.id} {...rest} entry={entry} save={save} onChange={refresh} />
      ))}
    </ul>
  );
  const replaced = saves.filter((save) => save.replaced);
  return (
    <section class="stack saved-games" aria-label={t("saves")}>
      {replaced.length < saves.length && list(saves.filter((save) => !save.replaced))}
      {replaced.length > 0 && (
        <details>
          <summary>
            <Icon name="undo" />
            {t("saves.replaced", { count: replaced.length })}
          </summary>
          {list(replaced)}
        </details>
      )}
    </section>
  );
}
