import type { Locator, Page } from "@playwright/test";

/** How to bring a game to its busiest, through its own page. Each game has one, in `bench/scene.ts`. */
export interface Scene {
  id: string;
  /** The text of a rules file, which brings the action on sooner. */
  rules?: string;
  /** From the game's page to the button that starts its match, which it returns. */
  approach(page: Page): Promise<Locator>;
  /** From the press of that button, until the action has begun. */
  setUp(page: Page): Promise<void>;
  /** Keeps it going for a moment. */
  play(page: Page): Promise<void>;
  /** Plays until there is something to see. */
  pose(page: Page): Promise<void>;
}

/** Leaves the page on the first frame that `isLively`, which runs in the page on the detail of each event. */
export function freezeOn(page: Page, event: string, isLively: (detail) => boolean): Promise<unknown> {
  return page.evaluate(`new Promise((frozen) => addEventListener("${event}", ({ detail }) => {
    if ((${isLively})(detail)) frozen(void (window.requestAnimationFrame = () => 0));
  }))`);
}
