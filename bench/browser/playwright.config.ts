import { defineConfig } from "@playwright/test";
import tests from "../../playwright.config";

export default defineConfig(tests, {
  testMatch: ["frames.ts", "pictures.ts"],
  outputDir: "../../build/browser-bench",
  timeout: 600_000,
});
