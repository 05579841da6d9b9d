import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { documents, type StoredDocument } from "#web/api/api";
import { links } from "#web/api/router";
import type { LibraryProps } from "#web/engine/game";
import { errorsIn, type WithErrors } from "#web/text/errors";
import { t as shell } from "#web/text/messages";
import { ConfirmDelete } from "#web/ui/confirm-delete";
import { Dialog } from "#web/ui/dialog";
import { FileButton } from "#web/ui/file-button";
import { Icon, IconButton } from "#web/ui/icon";
import { InviteButton } from "#web/ui/invite";
import { arePack, chosen, type Picked, useDrops, zipOf } from "#web/ui/picked-files";
import { toastError } from "#web/ui/toasts";
import { download, mapKind } from "../downloads";
import { t } from "../messages";

interface Facts extends WithErrors<"problems" | "warnings"> {
  width: number;
  height: number;
  mobs: number;
  problems: string[];
  warnings: string[];
}
type StoredMap = StoredDocument<Facts>;

const linkTo = (map: StoredMap): string => `${links.game("dungeon")}/map/${map.id}`;
const describe = ({ width, height, mobs }: Facts): string => t("map.facts", { width, height, count: mobs });

function Findings({ kind, of }: { kind: "problems" | "warnings"; of: Facts }): JSX.Element | null {
  if (of[kind].length === 0) return null;
  return (
    <details class={kind} open={kind === "problems" || of[kind].length < 4}>
      <summary>{t(`map.${kind}`, { count: of[kind].length })}</summary>
      <ul>
        {errorsIn(of, kind).map((text) => (
          <li key={text} class="small">
            {text}
          </li>
        ))}
      </ul>
    </details>
  );
}

/** What a map's link leads to, whoever's map it is. */
function MapDialog({ id, play }: Pick<LibraryProps, "play"> & { id: string }): JSX.Element | null {
  const [map, setMap] = useState<StoredMap>();
  useEffect(() => void documents.get<Facts>(id).then(setMap, toastError), [id]);
  if (map?.kind !== mapKind) return null;
  const start = (run: string): void => play({ start: true, document: id, options: { run } });
  return (
    <Dialog title={map.name} onClose={() => location.assign(links.game("dungeon"))}>
      <p class="soft">{describe(map.facts)}</p>
      {map.facts.problems.length === 0 && (
        <>
          <button type="button" class="button primary large" onClick={() => start("continue")}>
            {t("map.play")}
          </button>
          <div class="choices">
            <button type="button" class="button" onClick={() => start("new")}>
              {t("map.restart")}
            </button>
            <InviteButton fragment={linkTo(map)} />
          </div>
        </>
      )}
      <Findings kind="problems" of={map.facts} />
      <Findings kind="warnings" of={map.facts} />
    </Dialog>
  );
}

export function Maps({ play, path }: LibraryProps): JSX.Element {
  const [maps, setMaps] = useState<StoredMap[]>([]);
  const [doomed, setDoomed] = useState<StoredMap>();
  const [busy, setBusy] = useState(false);
  const refresh = (): void => void documents.list<Facts>(mapKind, "dungeon").then(setMaps, toastError);

  const upload = async (picking: Promise<Picked[]>): Promise<void> => {
    setBusy(true);
    try {
      const files = await picking;
      if (files.length > 0) {
        location.assign(linkTo(await documents.upload<Facts>(await zipOf(files), mapKind, "dungeon")));
        refresh();
      }
    } catch (error) {
      toastError(error);
    }
    setBusy(false);
  };

  useEffect(refresh, []);
  const over = useDrops((picking) =>
    upload(picking.then(async (files) => ((await arePack(files)) ? [] : files))),
  );

  return (
    <section class="panel stack">
      <h2>{t("maps")}</h2>
      <p class={over ? "drop over" : "drop soft"}>{t("maps.drop")}</p>
      <div class="choices">
        <FileButton
          label={busy ? shell("loading") : t("maps.open")}
          disabled={busy}
          multiple
          onChoose={(files) => upload(chosen(files))}
        />
        <button type="button" class="button" onClick={() => download()}>
          <Icon name="download" />
          {t("maps.kit")}
        </button>
      </div>
      <ul>
        {maps.map((map) => (
          <li key={map.id} class="entry">
            <a class="clipped" href={linkTo(map)}>
              <bdi>{map.name}</bdi>
            </a>
            <span class="soft small">
              {map.facts.problems.length > 0
                ? t("map.problems", { count: map.facts.problems.length })
                : describe(map.facts)}
            </span>
            <IconButton icon="bin" label={shell("delete")} onClick={() => setDoomed(map)} />
          </li>
        ))}
      </ul>
      {path[0] === "map" && path[1] && <MapDialog key={path[1]} id={path[1]} play={play} />}
      {doomed && (
        <ConfirmDelete
          document={doomed.id}
          title={t("map.delete")}
          text={t("map.deleteText", { name: doomed.name })}
          onDeleted={refresh}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </section>
  );
}
