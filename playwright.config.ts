import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/harness/chromium";

// Without a graphics card a page may draw four frames a second, so the limits here are only for a hang.
export default defineConfig({
  testMatch: ["tests/browser/*.spec.ts"],
  outputDir: "build/browser-tests",
  reporter: "list",
  workers: 1,
  retries: 0,
  forbidOnly: true,
  timeout: 180_000,
  expect: { timeout: 40_000 },
  use: { launchOptions, actionTimeout: 40_000, viewport: { width: 480, height: 320 } },
});
