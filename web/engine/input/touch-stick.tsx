import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Vector } from "../../base/vector";

const reachPx = 52;
const still = { x: 0, y: 0 };

interface TouchStickProps {
  side: "left" | "right";
  label: string;
  /** The stick's tilt, of length up to 1; zero when it is let go. */
  onTilt(tilt: Vector): void;
}

/** Half of the screen, in which a stick appears wherever a thumb lands. */
export function TouchStick({ side, label, onTilt }: TouchStickProps): JSX.Element {
  const grip = useRef<{ pointer: number; origin: Vector }>();
  const [tilt, setTilt] = useState<Vector>(still);
  const report = (next: Vector): void => {
    setTilt({ ...next });
    onTilt(next);
  };
  useEffect(() => () => onTilt(still), []);

  const press = (event: JSX.TargetedPointerEvent<HTMLElement>): void => {
    if (grip.current) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    grip.current = { pointer: event.pointerId, origin: { x: event.clientX, y: event.clientY } };
    report(still);
  };
  const drag = (event: PointerEvent): void => {
    if (grip.current?.pointer !== event.pointerId) return;
    const [x, y] = [event.clientX - grip.current.origin.x, event.clientY - grip.current.origin.y];
    const reach = Math.max(reachPx, Math.hypot(x, y));
    report({ x: x / reach, y: y / reach });
  };
  const release = (event: PointerEvent): void => {
    if (grip.current?.pointer !== event.pointerId) return;
    grip.current = undefined;
    report(still);
  };

  const origin = grip.current?.origin;
  return (
    <div
      class={`stick-area ${side}`}
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={release}
    >
      <div class={origin ? "stick held" : "stick"} style={origin && { left: origin.x, top: origin.y }}>
        <div class="stick-knob" style={{ translate: `${tilt.x * reachPx}px ${tilt.y * reachPx}px` }}>
          {!origin && label}
        </div>
      </div>
    </div>
  );
}
