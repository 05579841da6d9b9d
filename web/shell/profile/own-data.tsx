import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call, profile, send, signIn } from "../../api/api";
import { links } from "../../api/router";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { Confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { toast, toastError } from "../../ui/toasts";

const downloadKeptMs = 60_000;

/** The request needs the profile's token, which a plain link cannot send. */
async function download(): Promise<void> {
  const href = URL.createObjectURL(await (await send("GET", "profile/export")).blob());
  Object.assign(document.createElement("a"), { href, download: "parlor-profile.zip" }).click();
  setTimeout(() => URL.revokeObjectURL(href), downloadKeptMs);
}

async function deleteProfile(): Promise<void> {
  // Out of any room first, which the page would otherwise enter again as a newcomer.
  location.hash = links.home;
  await call("DELETE", "profile");
  toast(t("data.deleted"));
  await signIn().catch(() => {});
}

/** Downloads or deletes all that the host keeps of this profile. */
export function OwnData({ onClose }: { onClose(): void }): JSX.Element {
  const [busy, setBusy] = useState(false);
  const [deleting, setDeleting] = useState(false);
  const fetchAll = (): void => {
    setBusy(true);
    download()
      .catch(toastError)
      .finally(() => setBusy(false));
  };
  return (
    <Dialog title={t("data")} onClose={onClose}>
      <p class="soft">{t("data.text")}</p>
      <Button icon="download" look="primary" disabled={busy} onClick={fetchAll}>
        {t(busy ? "loading" : "data.download")}
      </Button>
      <Button icon="bin" look="danger" onClick={() => setDeleting(true)}>
        {t("data.delete")}
      </Button>
      {deleting && (
        <Confirm
          title={t("owner.deleteAsk", { name: profile.value?.name ?? "" })}
          text={t("data.deleteText")}
          action={t("delete")}
          onConfirm={() => deleteProfile().then(onClose, toastError)}
          onClose={() => setDeleting(false)}
        />
      )}
    </Dialog>
  );
}
