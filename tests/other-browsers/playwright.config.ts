import { defineConfig } from "@playwright/test";
import usual from "../../playwright.config";

// Playwright only runs these tests. It cannot drive Debian's Firefox or WebKit, so they are driven by WebDriver.
export default defineConfig({
  ...usual,
  testMatch: "*.spec.ts",
  outputDir: "../../build/other-browser-tests",
  projects: [{ name: "firefox" }, { name: "webkit" }],
});
