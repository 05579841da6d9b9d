import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../text/messages";
import { Confirm } from "../ui/confirm";
import { IconButton } from "../ui/icon";

/** Asks, and then takes somebody out of a room. */
export function RemoveButton({ name, onConfirm }: { name: string; onConfirm(): void }): JSX.Element {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <IconButton icon="close" label={t("lobby.remove", { name })} onClick={() => setAsking(true)} />
      {asking && (
        <Confirm
          title={t("lobby.removeAsk", { name })}
          text={t("lobby.removeText")}
          action={t("lobby.removeNow")}
          onConfirm={onConfirm}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
