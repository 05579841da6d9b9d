import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../text/messages";
import { Dialog } from "./dialog";
import { toastError } from "./toasts";

interface NameDialogProps {
  title: string;
  label: string;
  name: string;
  maxLength?: number;
  /** If it fails, the dialog stays open and says why. */
  save(name: string): Promise<unknown>;
  onClose(): void;
}

export function NameDialog({ title, label, name, maxLength, save, onClose }: NameDialogProps): JSX.Element {
  const [typed, setTyped] = useState(name);
  const submit = (event: Event): void => {
    event.preventDefault();
    save(typed).then(onClose, toastError);
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          <span>{label}</span>
          <input
            value={typed}
            maxLength={maxLength}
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
