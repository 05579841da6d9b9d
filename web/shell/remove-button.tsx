import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../text/messages";
import { Confirm } from "../ui/confirm";
import { IconButton } from "../ui/icon";

interface RemoveButtonProps {
  name: string;
  Tool?: typeof IconButton;
  onConfirm(): void;
}

/** Asks, and then takes somebody out of a room. */
export function RemoveButton({ name, Tool = IconButton, onConfirm }: RemoveButtonProps): JSX.Element {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Tool icon="close" label={t("lobby.remove", { name })} onClick={() => setAsking(true)} />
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
