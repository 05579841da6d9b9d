import pictures from "art:../art";
import type { JSX } from "preact";

/** One of web/art/icon-*.svg, in the colour of the text around it. */
export function Icon({ name }: { name: string }): JSX.Element {
  return (
    <span
      class="icon"
      aria-hidden="true"
      style={{ "--icon": `url(${JSON.stringify(pictures[`icon-${name}`])})` }}
    />
  );
}

export interface IconButtonProps {
  icon: string;
  label: string;
  disabled?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, disabled, onClick }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="button round"
      aria-label={label}
      title={label}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

interface IconLinkProps extends Omit<IconButtonProps, "disabled" | "onClick"> {
  href: string;
  download?: boolean;
}

export function IconLink({ icon, label, href, download }: IconLinkProps): JSX.Element {
  return (
    <a class="button round" href={href} download={download} aria-label={label} title={label}>
      <Icon name={icon} />
    </a>
  );
}
