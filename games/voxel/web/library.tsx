// The list of worlds on Cybrion's page.

import "./library.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { documents, type StoredDocument } from "#web/api/api";
import type { LibraryProps } from "#web/engine/game";
import { errorsIn, type WithErrors } from "#web/text/errors";
import { t as shell } from "#web/text/messages";
import { ConfirmDelete } from "#web/ui/confirm-delete";
import { Dialog } from "#web/ui/dialog";
import { DocumentTime } from "#web/ui/document-time";
import { FileButton } from "#web/ui/file-button";
import { Icon, IconButton } from "#web/ui/icon";
import { NameDialog } from "#web/ui/name-dialog";
import { arePack, useDrops, zipOf } from "#web/ui/picked-files";
import { toast, toastError } from "#web/ui/toasts";
import { Toggle } from "#web/ui/toggle";
import { t as linkText } from "#web/ui/world-link/messages";
import { WorldLinkDialog } from "#web/ui/world-link/world-link";
import { ClipList } from "./clips/clip-list";
import { isSchematic, storeClip } from "./clips/clip-store";
import cover from "./cover.svg";
import { t } from "./messages";

type World = StoredDocument<WithErrors<"remarks"> & { damaged?: boolean }>;

const longestName = 60;

function Downloads({ world, onClose }: { world: World; onClose(): void }): JSX.Element {
  const [facts, setFacts] = useState(world.facts);
  useEffect(
    () => void documents.inspect<World["facts"]>(world.id).then((now) => setFacts(now.facts), toastError),
    [],
  );
  return (
    <Dialog title={t("world.download")} onClose={onClose}>
      {facts.damaged && (
        <div class="world-damage" role="alert">
          <p>{t("download.damaged")}</p>
          <ul class="soft small">
            {errorsIn(facts, "remarks").map((remark) => (
              <li key={remark}>{remark}</li>
            ))}
          </ul>
        </div>
      )}
      <a class="button primary" href={documents.downloadUrl(world.id)} download>
        <Icon name="download" /> {t("download.own")}
      </a>
      <p class="soft small">{t("download.ownText")}</p>
      <a class="button" href={documents.downloadUrl(world.id, "zip")} download>
        <Icon name="download" /> {t("download.desktop")}
      </a>
      <p class="soft small">{t("download.desktopText")}</p>
    </Dialog>
  );
}

interface RowProps extends Pick<LibraryProps, "play"> {
  world: World;
  lastPlayed: boolean;
  onChange(): void;
  onCopied(copy: World): void;
}

function Row({ world, lastPlayed, play, onChange, onCopied }: RowProps): JSX.Element {
  const [open, setOpen] = useState<"link" | "rename" | "download" | "delete">();
  const [pictured, setPictured] = useState(true);
  const { id, name } = world;
  const close = (): void => setOpen(undefined);
  const copyName = t("world.copyName", { name: [...name].slice(0, longestName - 10).join("") });
  return (
    <li class="panel document">
      <img src={pictured ? documents.pictureUrl(id) : cover} alt="" onError={() => setPictured(false)} />
      <div class="document-text">
        <button
          type="button"
          class="clipped"
          aria-label={t("world.play", { name })}
          onClick={() => play({ start: true, document: id })}
        >
          <bdi>{name}</bdi>
        </button>
        <span class="soft small">
          <DocumentTime of={world} /> {lastPlayed && <span class="chip">{t("world.lastPlayed")}</span>}
        </span>
      </div>
      <div class="document-tools">
        <IconButton icon="link" label={linkText("title")} onClick={() => setOpen("link")} />
        <IconButton icon="pencil" label={t("world.rename")} onClick={() => setOpen("rename")} />
        <IconButton
          icon="copy"
          label={t("world.duplicate")}
          onClick={() => documents.copy<World["facts"]>(id, copyName).then(onCopied, toastError)}
        />
        <IconButton icon="download" label={t("world.download")} onClick={() => setOpen("download")} />
        <IconButton icon="bin" label={shell("delete")} onClick={() => setOpen("delete")} />
      </div>
      {open === "rename" && (
        <NameDialog
          title={t("world.rename")}
          label={t("world.name")}
          name={name}
          save={(typed) => documents.change(id, { name: typed }).then(onChange)}
          onClose={close}
        />
      )}
      {open === "link" && <WorldLinkDialog world={id} onClose={close} />}
      {open === "download" && <Downloads world={world} onClose={close} />}
      {open === "delete" && (
        <ConfirmDelete
          document={id}
          title={t("world.delete")}
          text={t("world.deleteText", { name })}
          onDeleted={onChange}
          onClose={close}
        />
      )}
    </li>
  );
}

export function Worlds({ play }: LibraryProps): JSX.Element {
  const [worlds, setWorlds] = useState<World[]>([]);
  const [params, setParams] = useState({ name: "", seed: "", land: "natural" });
  const [busy, setBusy] = useState(false);
  const [remarks, setRemarks] = useState<string[]>([]);
  const refresh = (): void =>
    void documents.list<World["facts"]>("world", "voxel").then(setWorlds, toastError);
  useEffect(refresh, []);
  const lastPlayedAt = Math.max(...worlds.map((world) => world.played_at ?? 0));

  const add = (adding: Promise<unknown>): void => {
    setBusy(true);
    adding.then(refresh, toastError).finally(() => setBusy(false));
  };
  const create = (event: Event): void => {
    event.preventDefault();
    const made = documents.create("voxel", "world", {
      ...params,
      name: params.name.trim() || t("world.first"),
    });
    add(made.then(() => setParams({ ...params, name: "", seed: "" })));
  };
  const showRemarks = ({ facts }: World): void => setRemarks(errorsIn(facts, "remarks"));
  const addClip = (file: File): void =>
    void storeClip(file).then(({ name }) => toast(t("clips.kept", { name })), toastError);
  const upload = (file: File): void =>
    isSchematic(file)
      ? addClip(file)
      : add(documents.upload<World["facts"]>(file, "world", "voxel").then(showRemarks));
  useDrops((picking) =>
    picking.then(async (files) => {
      if (await arePack(files)) return;
      const clips = files.filter(({ file }) => isSchematic(file));
      for (const { file } of clips) addClip(file);
      if (clips.length === 0)
        upload(files[1] || !files[0] ? new File([await zipOf(files)], "world.zip") : files[0].file);
    }, toastError),
  );
  const showCopy = (copy: World): void => {
    showRemarks(copy);
    refresh();
  };
  const field = (key: "name" | "seed", placeholder: string): JSX.Element => (
    <label class="field">
      <span>{t(`world.${key}`)}</span>
      <input
        value={params[key]}
        maxLength={longestName}
        placeholder={placeholder}
        onInput={(event) => setParams({ ...params, [key]: event.currentTarget.value })}
      />
    </label>
  );

  return (
    <section class="stack worlds">
      <div class="welcome">
        <h2>{t("worlds")}</h2>
        <FileButton
          label={busy ? shell("loading") : t("world.upload")}
          disabled={busy}
          onChoose={([file]) => upload(file)}
        />
      </div>
      <form class="panel new-world" onSubmit={create}>
        {field("name", t("world.first"))}
        {field("seed", shell("lobby.random"))}
        <Toggle
          label={t("world.flat")}
          on={params.land === "flat"}
          onChange={(on) => setParams({ ...params, land: on ? "flat" : "natural" })}
        />
        <button type="submit" class="button primary" disabled={busy}>
          {t("world.create")}
        </button>
      </form>
      <ul class="documents">
        {worlds.map((world) => (
          <Row
            key={world.id}
            world={world}
            lastPlayed={world.played_at === lastPlayedAt}
            play={play}
            onChange={refresh}
            onCopied={showCopy}
          />
        ))}
      </ul>
      <div class="welcome">
        <h2>{t("key.clips")}</h2>
        <FileButton label={t("clips.upload")} onChoose={([file]) => addClip(file)} />
      </div>
      <p class="soft small">{t("clips.text")}</p>
      <ClipList />
      {remarks.length > 0 && (
        <Dialog title={t("world.remarks")} onClose={() => setRemarks([])}>
          {remarks.map((remark) => (
            <p key={remark} class="soft">
              {remark}
            </p>
          ))}
        </Dialog>
      )}
    </section>
  );
}
