// Finds the layout faults of the page as it is now. ../layout.ts describes them.

import {
  type Box,
  coverOf,
  hasBackground,
  isClipped,
  isShown,
  linesOf,
  ownTextOf,
  type Painted,
  paintedIn,
  scrollTo,
  withEverythingHittable,
} from "./geometry";

export interface LayoutRules {
  /**
   * What must be wholly on screen without scrolling, with nothing over it. Each is a name for the failure, and either
   * a CSS selector, which must match something visible, or areas of the game's canvas.
   */
  inView?: Record<string, string | Box[]>;
  /** A panel that is meant to cover the rest, such as a result. Only it is checked. An open dialog needs no mention. */
  within?: string;
  /** Controls that cannot have a finger's full size, such as nine slots across a phone. */
  dense?: string;
  /** Elements that are neither checked nor counted as covering anything. Say why, beside each use. */
  ignore?: string;
}

/** The shorter side of a control on a touch screen, in CSS pixels. */
const fingerSize = { usual: 40, dense: 32 };
const controls = "button, a[href], input, select, textarea, summary, [role=button], [role=slider], .stick";
/** The marks on a replay's scrub bar are as close as the kills were. The slider under them does the same job. */
const alwaysIgnored = ".marks button";

const boxOf = (element: Element): Box => element.getBoundingClientRect();

function describe(element: Element): string {
  const selector = [element.localName, ...element.classList].join(".");
  const words = (element.ariaLabel ?? element.textContent ?? "").trim().slice(0, 40);
  if (words) return `${selector} "${words}"`;
  return element.classList.length > 0
    ? selector
    : `${selector} in ${describe(element.parentElement as Element)}`;
}

/** A modal dialog's backdrop fills the window, so whatever is hit belongs to the topmost one. */
const topDialog = (): Element | null | undefined => document.elementFromPoint(0, 0)?.closest("dialog");

/** A box to tick, a radio button or a file field is pressed through its label. */
const targetOf = (control: Element): Element =>
  (control.matches("[type=checkbox], [type=radio], [type=file]") && control.closest("label")) || control;

function sizeFault(target: Element, dense: string | undefined): string | undefined {
  const { display, pointerEvents } = getComputedStyle(target);
  const isInSentence = display === "inline" && ownTextOf(target.parentElement as Element).length > 0;
  if (isInSentence || pointerEvents === "none") return undefined;
  // A link may stretch its ::after over a whole card.
  const stretched =
    getComputedStyle(target, "::after").inset === "0px" && getComputedStyle(target).position === "static";
  const { width, height } = (
    (stretched && (target as HTMLElement).offsetParent) ||
    target
  ).getBoundingClientRect();
  const least = dense && target.closest(dense) ? fingerSize.dense : fingerSize.usual;
  if (Math.min(width, height) >= least - 0.5) return undefined;
  return `is too small for a finger (${Math.round(width)}x${Math.round(height)}, under ${least})`;
}

/** `faultOf` is asked again after scrolling, if it finds one where things are. */
function evenAfterScrolling(
  element: Element,
  box: () => Box,
  faultOf: () => string | undefined,
): string | undefined {
  if (faultOf() === undefined) return undefined;
  const scrollBack = scrollTo(element, box);
  const fault = faultOf();
  scrollBack();
  return fault;
}

function visibilityFault(element: Element, box: Box, painted: Painted[]): string | undefined {
  if (isClipped(element, box)) return "is off screen";
  const cover = coverOf(element, box, painted);
  return cover && `is covered by ${describe(cover)}`;
}

/** Something transparent can take a control's presses without hiding it. */
function pressFault(target: Element): string | undefined {
  const { left, top, right, bottom } = target.getClientRects()[0];
  const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  if (!hit || target.contains(hit) || getComputedStyle(target).pointerEvents === "none") return undefined;
  return `is covered by ${describe(hit)}`;
}

/** Text belongs within the nearest control or filled box around it, unless it is positioned by itself. */
function spillsOut(element: Element, line: Box): boolean {
  const { position, overflowX } = getComputedStyle(element);
  if (element === document.body || overflowX !== "visible") return false;
  if (element.matches(controls) || hasBackground(element))
    return line.left < boxOf(element).left - 1 || line.right > boxOf(element).right + 1;
  return !/absolute|fixed/.test(position) && spillsOut(element.parentElement as Element, line);
}

/** A name that a user chose, which is in a <bdi>, may be of any length and so may end in an ellipsis. */
const mayBeShortened = (element: Element): boolean =>
  element.matches("bdi") &&
  [element, element.parentElement as Element].some(
    (one) => getComputedStyle(one).textOverflow === "ellipsis",
  );

function textFault(element: Element): string | undefined {
  if (mayBeShortened(element)) return undefined;
  const isCut = (text: Node, at: number): boolean => {
    const line = (): Box => linesOf(text)[at];
    const clipping = (): string | undefined => (isClipped(element, line()) ? "clipped" : undefined);
    return spillsOut(element, line()) || evenAfterScrolling(element, line, clipping) !== undefined;
  };
  const cut = ownTextOf(element).some((text) => linesOf(text).some((_, at) => isCut(text, at)));
  return cut ? "has text that is cut" : undefined;
}

/** A placeholder and a list's choice have no text node to measure. */
function fieldFault(field: Element): string | undefined {
  const words =
    field instanceof HTMLSelectElement
      ? field.selectedOptions[0]?.text
      : field instanceof HTMLInputElement && field.value === "" && field.placeholder;
  if (!words) return undefined;
  const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(field);
  const ruler = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const room = field.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
  return ruler.measureText(words).width > room + 1 ? `has text that is cut: "${words}"` : undefined;
}

function largestCanvas(): Element {
  const area = (canvas: Element): number => canvas.clientWidth * canvas.clientHeight;
  return [...document.querySelectorAll("canvas")].sort((a, b) => area(b) - area(a))[0];
}

function inViewFault(what: string | Box[], painted: Painted[]): string | undefined {
  const parts: [Element, Box][] =
    typeof what === "string"
      ? [...document.querySelectorAll(what)].filter(isShown).map((one) => [one, boxOf(one)])
      : what.map((box) => [largestCanvas(), box]);
  if (parts.length === 0) return "is not shown";
  return parts.map(([element, box]) => visibilityFault(element, box, painted)).find(Boolean);
}

export function findFaults({ inView = {}, within, dense, ignore }: LayoutRules, touch: boolean): string[] {
  const layer = topDialog() ?? document.body;
  const scope = within ? document.querySelector(within) : layer;
  if (!scope || !isShown(scope)) return [`${within} is not shown`];
  const counts = (element: Element): boolean =>
    !element.closest(ignore ? `${ignore}, ${alwaysIgnored}` : alwaysIgnored);
  const all = [scope, ...scope.querySelectorAll("*")].filter(counts);
  const targets = all
    .filter((one) => one.matches(controls))
    .map(targetOf)
    .filter(isShown);
  const painted = paintedIn(layer).filter(({ element }) => counts(element));

  const faults: string[] = [];
  const note = (subject: Element | string, fault: string | undefined): void => {
    if (fault) faults.push(`${typeof subject === "string" ? subject : describe(subject)} ${fault}`);
  };
  const hidden = new Set<Element>();
  withEverythingHittable(() => {
    for (const [name, what] of Object.entries(inView)) note(name, inViewFault(what, painted));
    for (const target of targets) {
      const box = (): Box => boxOf(target);
      const fault = evenAfterScrolling(target, box, () => visibilityFault(target, box(), painted));
      if (fault) hidden.add(target);
      note(target, fault);
    }
  });
  for (const target of targets) {
    const box = (): Box => boxOf(target);
    if (!hidden.has(target))
      note(
        target,
        evenAfterScrolling(target, box, () => pressFault(target)),
      );
    if (touch) note(target, sizeFault(target, dense));
    note(target, fieldFault(target));
  }
  for (const element of all.filter((one) => ownTextOf(one).length > 0 && isShown(one)))
    if (![...hidden].some((target) => target.contains(element))) note(element, textFault(element));
  return faults;
}
