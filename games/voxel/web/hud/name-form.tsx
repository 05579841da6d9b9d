import type { JSX } from "preact";
import { useState } from "preact/hooks";

interface NameFormProps {
  label: string;
  action: string;
  disabled?: boolean;
  onSubmit(name: string): void;
}

/** A field for the name of something new, and the button that makes it. */
export function NameForm({ label, action, disabled, onSubmit }: NameFormProps): JSX.Element {
  const [typed, setTyped] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit(typed.trim());
    setTyped("");
  };
  return (
    <form class="row" onSubmit={submit}>
      <label class="field">
        <span>{label}</span>
        <input
          value={typed}
          maxLength={60}
          disabled={disabled}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <button type="submit" class="button" disabled={disabled || typed.trim() === ""}>
        {action}
      </button>
    </form>
  );
}
