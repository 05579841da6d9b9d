import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, profile, signIn } from "../api";
import logo from "../art/logo.svg";
import { t } from "../messages";
import { links } from "../router";
import { muted } from "../stored";
import { Dialog } from "./dialog";
import { Icon, IconButton } from "./icon";
import { toastError } from "./toasts";

export function MuteButton(): JSX.Element {
  const flip = (): void => {
    muted.value = !muted.value;
  };
  return (
    <IconButton
      icon={muted.value ? "muted" : "sound"}
      label={t(muted.value ? "menu.unmute" : "menu.mute")}
      onClick={flip}
    />
  );
}

function NameDialog({ name, onClose }: { name: string; onClose(): void }): JSX.Element {
  const [typed, setTyped] = useState(name);
  const save = (event: Event): void => {
    event.preventDefault();
    api.rename(typed).then(onClose, toastError);
  };
  return (
    <Dialog title={t("profile.title")} onClose={onClose}>
      <form class="stack" onSubmit={save}>
        <label class="field">
          <span>{t("profile.label")}</span>
          <input
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onFocus={(event) => event.currentTarget.select()}
          />
        </label>
        <button type="submit" class="button primary">
          {t("save")}
        </button>
      </form>
    </Dialog>
  );
}

export function TopBar(): JSX.Element {
  const [renaming, setRenaming] = useState(false);
  useEffect(() => void signIn().catch(toastError), []);
  const name = profile.value?.name;
  return (
    <header class="top-bar">
      <a class="brand" href={links.home} aria-label={t("parlor")}>
        <img src={logo} alt="" width="40" height="40" />
        <span class="roomy">{t("parlor")}</span>
      </a>
      <a class="button" href={links.replays} aria-label={t("replays")}>
        <Icon name="film" />
        <span class="roomy">{t("replays")}</span>
      </a>
      {name !== undefined && (
        <button
          type="button"
          class="button"
          aria-label={t("profile.change", { name })}
          onClick={() => setRenaming(true)}
        >
          <Icon name="person" />
          <bdi class="clipped">{name}</bdi>
        </button>
      )}
      <MuteButton />
      {renaming && <NameDialog name={name ?? ""} onClose={() => setRenaming(false)} />}
    </header>
  );
}
