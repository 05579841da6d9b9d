import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../text/messages";
import { Confirm } from "../../ui/confirm";
import type { Bindings } from "./keyboard";

/** The shell's own keys, and those that only modify others. */
const reserved = /^(Escape|Enter|Tab|Control|Alt|Meta)/;

interface KeyEditorProps<Action extends string> {
  bindings: Bindings<Action>;
  describe(action: Action): string;
}

export function KeyEditor<Action extends string>({
  bindings,
  describe,
}: KeyEditorProps<Action>): JSX.Element {
  const [changing, setChanging] = useState<Action>();
  const [resetting, setResetting] = useState(false);
  const capture = (event: KeyboardEvent): void => {
    if (changing === undefined) return;
    event.preventDefault();
    if (!reserved.test(event.code)) bindings.bind(changing, event.code);
    setChanging(undefined);
  };
  return (
    <>
      <ul class="key-list">
        {bindings.actions.map((action) => (
          <li key={action}>
            <button
              type="button"
              title={t("keys.change", { action: describe(action) })}
              onClick={() => setChanging(action)}
              onKeyDown={capture}
              onBlur={() => setChanging(undefined)}
            >
              <kbd>{changing === action ? t("keys.press") : bindings.label(action)}</kbd>
              {describe(action)}
            </button>
          </li>
        ))}
      </ul>
      <button type="button" class="button" onClick={() => setResetting(true)}>
        {t("keys.reset")}
      </button>
      {resetting && (
        <Confirm
          title={t("keys.reset")}
          text={t("keys.resetText")}
          action={t("keys.reset")}
          onConfirm={() => bindings.reset()}
          onClose={() => setResetting(false)}
        />
      )}
    </>
  );
}
