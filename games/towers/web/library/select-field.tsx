import type { JSX } from "preact";

interface SelectFieldProps<Value> {
  label: string;
  choices: readonly Value[];
  chosen: Value;
  nameOf(value: NoInfer<Value>): string;
  onChoose(value: NoInfer<Value>): void;
}

/** `chosen` is listed even if it is not among the choices, as a name in somebody's file may not be. */
export function SelectField<Value extends string | number>(props: SelectFieldProps<Value>): JSX.Element {
  const { label, choices, chosen, nameOf, onChoose } = props;
  const listed = choices.includes(chosen) ? choices : [...choices, chosen];
  return (
    <label class="field">
      <span>{label}</span>
      <select
        class="button"
        value={chosen}
        onChange={(event) => onChoose(listed[event.currentTarget.selectedIndex] ?? chosen)}
      >
        {listed.map((choice) => (
          <option key={choice} value={choice}>
            {nameOf(choice)}
          </option>
        ))}
      </select>
    </label>
  );
}
