import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../text/messages";
import { Dialog } from "../../ui/dialog";
import { toastError } from "../../ui/toasts";
import { recovery } from "./recovery";

export function RecoveryCode({ onClose }: { onClose(): void }): JSX.Element {
  const [code, setCode] = useState<string>();
  useEffect(() => void recovery.code().then(setCode, toastError), []);
  return (
    <Dialog title={t("recovery")} onClose={onClose}>
      <p class="soft">{t("recovery.text")}</p>
      <output class="recovery-code" aria-label={t("recovery")}>
        {code ?? t("loading")}
      </output>
    </Dialog>
  );
}
