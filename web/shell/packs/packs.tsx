// The packs on a game's page: the player's own, and one that a link has led to.

import "./packs.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, documents } from "../../api/api";
import { packKind, type StoredPack } from "../../api/packs";
import type { GameEntry } from "../../engine/game";
import { t as shell } from "../../text/messages";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { FileButton } from "../../ui/file-button";
import { Icon } from "../../ui/icon";
import { arePack, chosen, type Picked, useDrops, zipOf } from "../../ui/picked-files";
import { toast, toastError } from "../../ui/toasts";
import { t } from "./messages";
import { PackRow } from "./pack-row";

type Facts = StoredPack["facts"];

interface PacksProps {
  game: GameEntry;
  /** The id in the page's address, if it is a pack's link. */
  linked?: string;
  current?: StoredPack;
  onChoose(pack: StoredPack | undefined): void;
}

/** A pack that has just been added, and the one of the same name that it may be meant to replace. */
interface Namesakes {
  added: StoredPack;
  earlier: StoredPack;
}

function Mistakes({ text, onClose }: { text: string; onClose(): void }): JSX.Element {
  return (
    <Dialog title={t("refused")} wide onClose={onClose}>
      <ul class="pack-mistakes" role="alert">
        {text.split("\n").map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </Dialog>
  );
}

/** The earlier one takes the new content, so that its link goes on working. */
async function replace({ added, earlier }: Namesakes): Promise<StoredPack> {
  const replaced = await documents.replace(earlier, await documents.content(added.id));
  await documents.remove(added.id);
  return replaced as StoredPack;
}

export function Packs({ game, linked, current, onChoose }: PacksProps): JSX.Element {
  const [own, setOwn] = useState<StoredPack[]>();
  const [shared, setShared] = useState<StoredPack>();
  const [isBusy, setBusy] = useState(false);
  const [mistakes, setMistakes] = useState<string>();
  const [namesakes, setNamesakes] = useState<Namesakes>();
  const list = (): Promise<StoredPack[]> => documents.list<Facts>(packKind, game.id);
  const refresh = (): void => void list().then(setOwn, toastError);
  const adopt = (pack: StoredPack): void => {
    onChoose(pack);
    refresh();
  };

  const upload = async (files: Picked[]): Promise<void> => {
    setBusy(true);
    try {
      const before = await list();
      const added = await documents.upload<Facts>(await zipOf(files), packKind, game.id);
      const earlier = before.find(({ name }) => name === added.name);
      adopt(added);
      if (earlier) setNamesakes({ added, earlier });
      else toast(t("added", { name: added.name }));
    } catch (error) {
      if (error instanceof ApiError && error.reason === "bad_file") setMistakes(error.detail);
      else toastError(error);
    }
    setBusy(false);
  };
  // A game that takes dropped files of its own is left those that are no pack, and tells what is wrong with them.
  const isOver = useDrops((picking) =>
    picking.then(
      async (files) => (!game.takesDrops || (await arePack(files))) && upload(files),
      game.takesDrops ? () => {} : toastError,
    ),
  );

  useEffect(refresh, []);
  useEffect(() => {
    if (!linked) return;
    documents.get<Facts>(linked).then((pack) => {
      if (pack.kind !== packKind || pack.game !== game.id) return toastError(new ApiError("no_pack"));
      setShared(pack);
      onChoose(pack);
    }, toastError);
  }, [linked]);

  const others = [shared ?? current].flatMap((pack) =>
    pack && own?.every(({ id }) => id !== pack.id) ? [pack] : [],
  );
  const all = [...others, ...(own ?? [])];
  const onChange = (): void => {
    setShared(undefined);
    refresh();
  };
  return (
    <section class="panel stack packs" aria-label={t("title")}>
      <h2>{t("title")}</h2>
      <p class={isOver ? "drop over" : "drop soft"}>{t("drop")}</p>
      <div class="choices">
        <FileButton
          label={isBusy ? shell("loading") : t("open")}
          disabled={isBusy}
          multiple
          onChoose={(files) => chosen(files).then(upload, toastError)}
        />
        <a class="button" href={`api/games/${game.id}/starter`} download>
          <Icon name="download" />
          {t("starter")}
        </a>
      </div>
      {all.length > 0 && (
        <ul class="documents">
          {all.map((pack) => (
            <PackRow
              key={pack.id}
              {...{ pack, onChoose, onChange }}
              isChosen={pack.id === current?.id}
              isOwn={!others.includes(pack)}
            />
          ))}
        </ul>
      )}
      {mistakes && <Mistakes text={mistakes} onClose={() => setMistakes(undefined)} />}
      {namesakes && (
        <Dialog title={t("replaceAsk")} onClose={() => setNamesakes(undefined)}>
          <p class="soft">{t("replaceText", { name: namesakes.added.name })}</p>
          <div class="choices">
            <Button onClick={() => setNamesakes(undefined)}>{t("keepBoth")}</Button>
            <Button
              look="primary"
              onClick={() => {
                setNamesakes(undefined);
                replace(namesakes).then(adopt, toastError);
              }}
            >
              {t("replace")}
            </Button>
          </div>
        </Dialog>
      )}
    </section>
  );
}
