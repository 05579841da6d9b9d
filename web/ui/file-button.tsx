import type { JSX } from "preact";
import { Icon } from "./icon";

interface FileButtonProps {
  label: string;
  disabled?: boolean;
  onChoose(file: File): void;
}

export function FileButton({ label, disabled, onChoose }: FileButtonProps): JSX.Element {
  const choose = (field: HTMLInputElement): void => {
    const file = field.files?.[0];
    if (file) onChoose(file);
    field.value = "";
  };
  return (
    <label class="button file-button">
      <Icon name="upload" />
      {label}
      <input type="file" disabled={disabled} onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}
