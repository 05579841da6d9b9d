import type { JSX } from "preact";
import { documents } from "../api/api";
import { t } from "../text/messages";
import { Confirm } from "./confirm";
import { toastError } from "./toasts";

interface ConfirmDeleteProps {
  document: string;
  title: string;
  text: string;
  onDeleted(): void;
  onClose(): void;
}

/** Asks, and then deletes a document from the host. */
export function ConfirmDelete({ document, onDeleted, ...question }: ConfirmDeleteProps): JSX.Element {
  return (
    <Confirm
      {...question}
      action={t("delete")}
      onConfirm={() => documents.remove(document).then(onDeleted, toastError)}
    />
  );
}
