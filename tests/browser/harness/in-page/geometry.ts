// Where an element is shown: what clips it, what can scroll it into view, and what is painted over it.

/** In CSS pixels, from the window's top left corner. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const tallestStrip = 120;

const root = (): HTMLElement => document.documentElement;
const windowBox = (): Box => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

function intersection(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export const shorterSide = (box: Box): number => Math.min(box.right - box.left, box.bottom - box.top);

export function isShown(element: Element): boolean {
  // An element with `display: contents` has no box of its own.
  if (getComputedStyle(element).display === "contents") return isShown(element.parentElement as Element);
  if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  for (let one: Element | null = element; one; one = one.parentElement)
    if (getComputedStyle(one).clipPath === "inset(50%)") return false; // It is for screen readers only.
  return true;
}

/** The boxes that can clip or scroll the element, innermost first. It ends with the root unless the element is fixed. */
function containersOf(element: Element): Element[] {
  const { position } = getComputedStyle(element);
  if (position === "fixed") return [];
  const parent = (position === "absolute" && (element as HTMLElement).offsetParent) || element.parentElement;
  return parent ? [parent, ...containersOf(parent)] : [];
}

/** Whether the window or a container hides any of `box`, which is part of `element`. */
export function isClipped(element: Element, box: Box): boolean {
  const clips = [element, ...containersOf(element)].filter(
    (one) => one !== root() && getComputedStyle(one).overflow !== "visible",
  );
  const shown = clips.map((one): Box => one.getBoundingClientRect()).reduce(intersection, windowBox());
  return (
    Math.max(shown.left - box.left, shown.top - box.top, box.right - shown.right, box.bottom - shown.bottom) >
    1
  );
}

/** Scrolls as a person could, to bring `boxOf()` to the middle. Returns a function that scrolls back. */
export function scrollTo(element: Element, boxOf: () => Box): () => void {
  const containers = [element, ...containersOf(element)];
  const before = containers.map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
  for (const one of containers) {
    const { overflowX, overflowY } = getComputedStyle(one);
    const down = one === root() || /auto|scroll/.test(overflowY);
    // A strip may scroll sideways, and so may a map that has `data-pans`. A page, a dialog or a list that does so is
    // too narrow for its content.
    const mayPan = one.clientHeight <= tallestStrip || one.hasAttribute("data-pans");
    const across = /auto|scroll/.test(overflowX) && mayPan;
    const [box, frame] = [boxOf(), one === root() ? windowBox() : one.getBoundingClientRect()];
    if (across) one.scrollLeft += (box.left + box.right - frame.left - frame.right) / 2;
    if (down) one.scrollTop += (box.top + box.bottom - frame.top - frame.bottom) / 2;
  }
  return () => {
    for (const [at, one] of containers.entries()) one.scrollTo(before[at][0], before[at][1]);
  };
}

/** One box for each line. A font's box is taller than its letters, so a quarter is left off the top and the bottom. */
export function linesOf(text: Node): Box[] {
  const range = new Range();
  range.selectNodeContents(text);
  return [...range.getClientRects()]
    .filter(({ width }) => width > 0)
    .map(({ left, top, right, bottom, height }) => ({
      left,
      right,
      top: top + height / 4,
      bottom: bottom - height / 4,
    }));
}

export const ownTextOf = (element: Element): Node[] =>
  [...element.childNodes].filter((node) => node instanceof Text && node.data.trim() !== "");

export function hasBackground(element: Element): boolean {
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  return backgroundImage !== "none" || backgroundColor !== "rgba(0, 0, 0, 0)";
}

/** Something that hides what is under it. */
export interface Painted {
  element: Element;
  boxes(): Box[];
}

export function paintedIn(scope: Element): Painted[] {
  return [...scope.querySelectorAll("*")].flatMap((element): Painted[] => {
    if (!isShown(element)) return [];
    if (hasBackground(element) || element.matches("img, canvas, svg"))
      return [{ element, boxes: () => [element.getBoundingClientRect()] }];
    const text = ownTextOf(element);
    return text.length > 0 ? [{ element, boxes: () => text.flatMap(linesOf) }] : [];
  });
}

/** The first thing that is painted over `box`, which is part of `element`. Call it within `withEverythingHittable`. */
export function coverOf(element: Element, box: Box, painted: Painted[]): Element | undefined {
  const isAbove = (other: Element, shared: Box): boolean => {
    const stack = document.elementsFromPoint(
      (shared.left + shared.right) / 2,
      (shared.top + shared.bottom) / 2,
    );
    return stack.includes(other) && stack.indexOf(other) < stack.indexOf(element);
  };
  return painted.find(
    ({ element: other, boxes }) =>
      !other.contains(element) &&
      !element.contains(other) &&
      boxes()
        .map((one) => intersection(one, box))
        .some((shared) => shorterSide(shared) > 2 && isAbove(other, shared)),
  )?.element;
}

/** Hit testing gives the order of painting, but skips what ignores the pointer, as tips do. */
export function withEverythingHittable<Result>(work: () => Result): Result {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets.push(sheet);
  try {
    return work();
  } finally {
    document.adoptedStyleSheets.pop();
  }
}
