import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../../api/api";
import { links } from "../../api/router";
import { Button } from "../button";
import { Confirm } from "../confirm";
import { Dialog } from "../dialog";
import { InviteButton } from "../invite";
import { toastError } from "../toasts";
import { t } from "./messages";

/** Shows, makes, renews and shuts the lasting link of one of the profile's worlds. */
export function WorldLinkDialog({ world, onClose }: { world: string; onClose(): void }): JSX.Element {
  const [code, setCode] = useState<string | null>();
  const [asking, setAsking] = useState<"renew" | "shut">();
  const request = (method: "GET" | "POST" | "DELETE"): void =>
    void call<{ link: string | null }>(method, `documents/${world}/link`).then(
      ({ link }) => setCode(link),
      toastError,
    );
  useEffect(() => request("GET"), []);
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <p class="soft">{t("text")}</p>
      {code === null && (
        <Button look="primary" onClick={() => request("POST")}>
          {t("make")}
        </Button>
      )}
      {code && (
        <>
          <InviteButton fragment={links.world(code)} />
          <div class="choices">
            <Button onClick={() => setAsking("renew")}>{t("renew")}</Button>
            <Button onClick={() => setAsking("shut")}>{t("shut")}</Button>
          </div>
        </>
      )}
      {asking && (
        <Confirm
          title={t(`${asking}Ask`)}
          text={t("ends")}
          action={t(asking)}
          onConfirm={() => request(asking === "renew" ? "POST" : "DELETE")}
          onClose={() => setAsking(undefined)}
        />
      )}
    </Dialog>
  );
}

export function WorldLinkButton({ world }: { world: string }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon="link" onClick={() => setOpen(true)}>
        {t("title")}
      </Button>
      {open && <WorldLinkDialog world={world} onClose={() => setOpen(false)} />}
    </>
  );
}
