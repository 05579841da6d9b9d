import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconButtonProps } from "./icon";

interface ButtonProps {
  /** Its classes beside "button", such as "primary large". */
  look?: string;
  icon?: string;
  disabled?: boolean;
  onClick(): void;
  children: ComponentChildren;
}

export function Button({ look, icon, children, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={look ? `button ${look}` : "button"} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** An `IconButton` that shows its label. */
export function LabelledButton({ icon, label, onClick }: IconButtonProps): JSX.Element {
  return (
    <Button icon={icon} look="wraps" onClick={onClick}>
      {label}
    </Button>
  );
}
