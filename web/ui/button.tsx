import type { ComponentChildren, JSX } from "preact";
import { Icon } from "./icon";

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
