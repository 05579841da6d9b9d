import type { JSX } from "preact";
import { ChoosePackT } from "#generated/shell_generated";
import { documents } from "../../api/api";
import { packKind } from "../../api/packs";
import { t } from "../../text/messages";
import { useFetched } from "../../ui/hooks";
import { IconButton } from "../../ui/icon";
import { toast, toastError } from "../../ui/toasts";
import type { RoomProps } from "../connection/room-connection";

/** The room's pack. Its leader chooses among their own, and anybody else can keep a copy. */
export function PackChoice({
  connection,
  state,
  disabled,
}: RoomProps & { disabled: boolean }): JSX.Element | null {
  const { name, document } = state.roomPack;
  const own = useFetched(() => documents.list(packKind, state.game), [state.game]) ?? [];
  const isOwn = own.some(({ id }) => id === document);
  if (name === "" && (disabled || own.length === 0)) return null;
  const choices = [
    { id: "", name: t("pack.none") },
    ...(name === "" || isOwn ? [] : [{ id: document, name }]),
    ...own,
  ];
  const keep = (): void => void documents.copy(document, name).then(() => toast(t("pack.kept")), toastError);
  return (
    <div class="row">
      <label class="field">
        <span>{t("pack")}</span>
        <select
          class="button"
          value={document}
          disabled={disabled}
          onChange={(event) => connection.request("ChoosePack", new ChoosePackT(event.currentTarget.value))}
        >
          {choices.map((choice) => (
            <option key={choice.id} value={choice.id}>
              {choice.name}
            </option>
          ))}
        </select>
      </label>
      {name !== "" && !isOwn && <IconButton icon="plus" label={t("pack.keep")} onClick={keep} />}
    </div>
  );
}
