import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { clamp } from "#web/base/clamp";
import { toast } from "#web/ui/toasts";
import { t } from "../messages";

interface NumberFieldProps {
  label: string;
  value: number;
  max: number;
  onChange(value: number): void;
}

/** A whole number from 1 to `max`. It changes when the typing is finished, which makes one undo step. */
export function NumberField({ label, value, max, onChange }: NumberFieldProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const commit = (field: HTMLInputElement): void => {
    const wanted = Number.isNaN(field.valueAsNumber) ? value : Math.round(field.valueAsNumber);
    const allowed = clamp(wanted, 1, max);
    if (allowed !== wanted) toast(t("editor.range", { label, max }));
    field.value = String(allowed);
    setTyped(undefined);
    if (allowed !== value) onChange(allowed);
  };
  return (
    <label class="field number">
      <span>{label}</span>
      <input
        type="number"
        inputMode="numeric"
        min={1}
        max={max}
        value={typed ?? value}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => commit(event.currentTarget)}
      />
    </label>
  );
}
