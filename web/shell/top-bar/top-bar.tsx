import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isRefusal, profile, signIn } from "../../api/api";
import { links } from "../../api/router";
import logo from "../../art/logo.svg";
import { muted, ownerKey } from "../../base/stored";
import { t } from "../../text/messages";
import { Avatar } from "../../ui/avatar";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Icon, IconButton } from "../../ui/icon";
import { toastError } from "../../ui/toasts";
import { IdentityForm } from "../profile/identity-form";
import { OwnData } from "../profile/own-data";
import { PlayedBefore } from "../profile/played-before";
import { RecoveryCode } from "../profile/recovery-code";
import { SettingsDialog } from "./settings";
import { TransferDialog } from "./transfer-dialog";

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

export function TopBar(): JSX.Element {
  const [open, setOpen] = useState<"name" | "carry" | "code" | "before" | "data" | "settings">();
  useEffect(() => void signIn().catch((error) => isRefusal(error, "not_invited") || toastError(error)), []);
  const name = profile.value?.name;
  return (
    <header class="top-bar">
      <a class="brand" href={links.home} aria-label={t("parlor")}>
        <img src={logo} alt="" width="40" height="40" />
        <span class="wide-only">{t("parlor")}</span>
      </a>
      {ownerKey.value !== "" && (
        <a class="button" href={links.owner} aria-label={t("owner")}>
          <Icon name="crown" />
          <span class="wide-only">{t("owner")}</span>
        </a>
      )}
      <a class="button" href={links.replays} aria-label={t("replays")}>
        <Icon name="film" />
        <span class="wide-only">{t("replays")}</span>
      </a>
      {name !== undefined && (
        <button
          type="button"
          class="button"
          aria-label={t("profile.change", { name })}
          onClick={() => setOpen("name")}
        >
          <Avatar of={profile.value?.avatar ?? 0} />
          <bdi class="clipped">{name}</bdi>
        </button>
      )}
      <IconButton icon="settings" label={t("settings")} onClick={() => setOpen("settings")} />
      <MuteButton />
      {open === "settings" && <SettingsDialog onClose={() => setOpen(undefined)} />}
      {open === "name" && (
        <Dialog title={t("profile.title")} onClose={() => setOpen(undefined)}>
          <IdentityForm action={t("save")} onSaved={() => setOpen(undefined)} />
          <Button icon="link" onClick={() => setOpen("carry")}>
            {t("carry.open")}
          </Button>
          <Button icon="lock" onClick={() => setOpen("code")}>
            {t("recovery")}
          </Button>
          <Button icon="undo" onClick={() => setOpen("before")}>
            {t("before")}
          </Button>
          <Button icon="download" onClick={() => setOpen("data")}>
            {t("data")}
          </Button>
        </Dialog>
      )}
      {open === "carry" && <TransferDialog onClose={() => setOpen(undefined)} />}
      {open === "code" && <RecoveryCode onClose={() => setOpen(undefined)} />}
      {open === "data" && <OwnData onClose={() => setOpen(undefined)} />}
      {open === "before" && <PlayedBefore onClose={() => setOpen(undefined)} />}
    </header>
  );
}

interface PageProps {
  heading: string;
  text: string;
  tools: ComponentChildren;
  children: ComponentChildren;
}

/** The top bar, and a heading with `tools` beside it. */
export function Page({ heading, text, tools, children }: PageProps): JSX.Element {
  return (
    <div class="page">
      <TopBar />
      <main class="home">
        <div class="welcome">
          <div>
            <h1>{heading}</h1>
            <p class="soft">{text}</p>
          </div>
          {tools}
        </div>
        {children}
      </main>
    </div>
  );
}
