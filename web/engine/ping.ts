import { signal } from "@preact/signals";

/** The round-trip time, as the host measures it. The shell sets it, and any game's HUD may show it. */
export const pingMs = signal(0);
