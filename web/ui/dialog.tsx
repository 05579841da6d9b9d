import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../text/messages";
import { IconButton } from "./icon";
import { hasPopovers, Toasts } from "./toasts";

interface DialogProps {
  title: string;
  wide?: boolean;
  class?: string;
  onClose(): void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, wide, class: kind, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={["panel dialog", wide && "wide", kind].filter(Boolean).join(" ")}
      aria-label={title}
      onClose={(event) => event.target === dialog.current && onClose()}
    >
      <h2>{title}</h2>
      {children}
      <div class="dialog-close">
        <IconButton icon="close" label={t("close")} onClick={onClose} />
      </div>
      {!hasPopovers && <Toasts />}
    </dialog>
  );
}
