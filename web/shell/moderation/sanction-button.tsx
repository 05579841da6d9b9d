import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, LabelledButton } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import type { IconButton } from "../../ui/icon";
import { SegmentedControl } from "../../ui/segmented-control";
import { toastError } from "../../ui/toasts";
import { Toggle } from "../../ui/toggle";
import { t } from "./messages";
import { moderationApi, type SanctionKind, type Target } from "./moderation-api";

const hour = 3600;
const lengths = { hour, day: 24 * hour, week: 7 * 24 * hour, year: 365 * 24 * hour };
type Length = keyof typeof lengths;

interface SanctionProps {
  target: Target;
  onImposed?(): void;
}

function SanctionDialog({ target, onImposed, onClose }: SanctionProps & { onClose(): void }): JSX.Element {
  const { profile, name, address = "" } = target;
  const [kind, setKind] = useState<SanctionKind>("mute");
  const [length, setLength] = useState<Length>("day");
  const [byAddress, setByAddress] = useState(false);
  // Behind a proxy that is not trusted, everybody has this address.
  const isOwnAddress = address !== "" && !/^(127\.|::\/64$)/.test(address);
  const impose = async (): Promise<void> => {
    await moderationApi.impose({
      kind,
      profile,
      address: byAddress ? address : undefined,
      seconds: lengths[length],
    });
    onClose();
    onImposed?.();
  };
  return (
    <Dialog title={t("sanction.of", { name })} onClose={onClose}>
      <SegmentedControl
        label={t("sanction.kind")}
        choices={["mute", "ban"] as const}
        chosen={kind}
        nameOf={(one) => t(one)}
        onChoose={setKind}
      />
      <p class="soft small">{t(`${kind}.text`)}</p>
      <SegmentedControl
        label={t("sanction.length")}
        choices={Object.keys(lengths) as Length[]}
        chosen={length}
        nameOf={(one) => t(`length.${one}`)}
        onChoose={setLength}
      />
      {isOwnAddress && (
        <Toggle label={t("sanction.address", { address })} on={byAddress} onChange={setByAddress} />
      )}
      <Button look="danger" onClick={() => impose().catch(toastError)}>
        {t(kind)}
      </Button>
    </Dialog>
  );
}

export function SanctionButton({
  Tool,
  ...props
}: SanctionProps & { Tool?: typeof IconButton }): JSX.Element {
  const [open, setOpen] = useState(false);
  const Opener = Tool ?? LabelledButton;
  return (
    <>
      <Opener
        icon="lock"
        label={Tool ? t("sanction.of", { name: props.target.name }) : t("sanction")}
        onClick={() => setOpen(true)}
      />
      {open && <SanctionDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
