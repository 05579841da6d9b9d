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

interface IconButtonProps {
  icon: string;
  label: string;
  onClick(): void;
}

export function IconButton({ icon, label, onClick }: IconButtonProps): JSX.Element {
  return (
    <button type="button" class="button round" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
