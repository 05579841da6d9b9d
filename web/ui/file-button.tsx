import type { JSX } from "preact";
import { Icon } from "./icon";

interface FileButtonProps {
  label: string;
  disabled?: boolean;
  multiple?: boolean;
  onChoose(files: [File, ...File[]]): void;
}

export function FileButton({ label, disabled, multiple, onChoose }: FileButtonProps): JSX.Element {
  const choose = (field: HTMLInputElement): void => {
    const [first, ...others] = field.files ?? [];
    if (first) onChoose([first, ...others]);
    field.value = "";
  };
  return (
    <label class="button file-button">
      <Icon name="upload" />
      {label}
      <input
        type="file"
        multiple={multiple}
        disabled={disabled}
        onChange={(event) => choose(event.currentTarget)}
      />
    </label>
  );
}
