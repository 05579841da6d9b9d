import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hostInfo, profile } from "../../api/api";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { Confirm } from "../../ui/confirm";
import { toastError } from "../../ui/toasts";
import { ownerApi } from "./owner-api";

export const hasQuit = signal(false);

async function consequences(): Promise<string> {
  const maxNamed = 5;
  const { rooms } = await ownerApi.status();
  if (rooms.some((room) => room.cannot_save)) return t("quit.unsaved");
  const others = rooms
    .flatMap(({ members }) => members)
    .filter((one) => one.connected && one.profile !== profile.peek()?.id);
  const names = [...new Map(others.map((one) => [one.profile, one.name])).values()];
  if (names.length === 0) return t("quit.text");
  return t("quit.friends", {
    count: names.length,
    names: names.slice(0, maxNamed).join(", ") + (names.length > maxNamed ? ", …" : ""),
  });
}

async function quit(): Promise<void> {
  await ownerApi.quit();
  hasQuit.value = true;
}

/** For the owner of a host on one machine. */
export function QuitButton(): JSX.Element | null {
  const [warning, setWarning] = useState<string>();
  if (hostInfo.value?.cluster) return null;
  return (
    <>
      <Button icon="power" onClick={() => consequences().then(setWarning, toastError)}>
        {t("quit")}
      </Button>
      {warning && (
        <Confirm
          title={t("quit.title")}
          text={warning}
          action={t("quit")}
          onConfirm={() => quit().catch(toastError)}
          onClose={() => setWarning(undefined)}
        />
      )}
    </>
  );
}
