// The layout test's side in the page. ../layout.ts bundles it, and runs it before the page's own scripts.

import { findFaults, type LayoutRules } from "./faults";
import { drawOneFrame, freeze, installFreezing, settleAnimations, skipWebGlDrawing, thaw } from "./freeze";

/** Preact renders in a microtask. */
const rendered = (): Promise<void> => new Promise((done) => setTimeout(done));

const probe = {
  freeze,
  thaw,
  skipWebGlDrawing,

  /** Prompts and on-screen controls follow the pointer that was last pressed. */
  async adaptToScreen(touch: boolean): Promise<void> {
    dispatchEvent(new PointerEvent("pointerdown", { pointerType: touch ? "touch" : "mouse" }));
    await drawOneFrame();
  },

  /** As if it were chosen in another tab. */
  async speak(language: string): Promise<void> {
    localStorage.setItem("parlor.language", JSON.stringify(language));
    dispatchEvent(new StorageEvent("storage"));
    do await rendered();
    while (document.documentElement.lang !== language);
  },

  async findFaults(rules: LayoutRules, touch: boolean): Promise<string[]> {
    await rendered();
    // Laying the text out starts the download of the glyphs that it needs.
    document.body.getBoundingClientRect();
    await document.fonts.ready;
    settleAnimations();
    return findFaults(rules, touch);
  },
};

declare global {
  var layoutProbe: typeof probe;
}

installFreezing();
globalThis.layoutProbe = probe;
