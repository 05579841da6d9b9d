import type { JSX } from "preact";
import { t } from "../../text/messages";
import { Dialog } from "../../ui/dialog";
import { useFetched } from "../../ui/hooks";
import { recovery } from "./recovery";

export function RecoveryCode({ onClose }: { onClose(): void }): JSX.Element {
  const code = useFetched(recovery.code);
  return (
    <Dialog title={t("recovery")} onClose={onClose}>
      <p class="soft">{t("recovery.text")}</p>
      <output class="recovery-code" aria-label={t("recovery")}>
        {code ?? t("loading")}
      </output>
    </Dialog>
  );
}
