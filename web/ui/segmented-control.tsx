import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface SegmentedControlProps<Value> {
  label: string;
  choices: readonly Value[];
  chosen: Value;
  disabled?: boolean;
  nameOf(value: NoInfer<Value>): string;
  onChoose(value: NoInfer<Value>): void;
}

/** A row of radio buttons. */
export function SegmentedControl<Value>({
  label,
  choices,
  chosen,
  disabled,
  nameOf,
  onChoose,
}: SegmentedControlProps<Value>): JSX.Element {
  const group = useId();
  return (
    <fieldset class="field" disabled={disabled}>
      <legend>{label}</legend>
      <div class="segments">
        {choices.map((choice) => (
          <label key={choice}>
            <input type="radio" name={group} checked={choice === chosen} onChange={() => onChoose(choice)} />
            <span>{nameOf(choice)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
