// Playwright's `test`, with hosts and visitors that are checked for faults and cleared away afterwards.

import { writeFileSync } from "node:fs";
import { type Browser, type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import { Host, type HostSettings } from "./host";

export { expect };

interface Fixtures {
  /** Writes a file that lasts for the test, and returns its path. */
  writeFile(name: string, content: string): string;
  /** Hosts in one test share a data folder. `rules` is the text of a rules file. */
  startHost(settings?: Partial<HostSettings> & { rules?: string }): Promise<Host>;
  /** A blank page of somebody who has never been here. Any error in their browser fails the test. */
  newVisitor(options?: BrowserContextOptions, browser?: Browser): Promise<Page>;
}

/** The browser itself logs these for a refused request or a lost connection, which the page handles. */
const networkNoise = /^(Failed to load resource|WebSocket connection to)/;

export const test = base.extend<Fixtures>({
  writeFile: async ({ browserName: _ }, use, testInfo) => {
    await use((name, content) => {
      writeFileSync(testInfo.outputPath(name), content);
      return testInfo.outputPath(name);
    });
  },

  startHost: async ({ writeFile }, use, testInfo) => {
    const hosts: Host[] = [];
    await use(async ({ rules, ...settings } = {}) => {
      const rulesFile = rules && writeFile("rules.toml", rules);
      const host = await Host.start({ data: testInfo.outputPath("data"), rulesFile, ...settings });
      hosts.push(host);
      return host;
    });
    const statuses = await Promise.all(hosts.filter(({ killed }) => !killed).map((host) => host.stop()));
    expect(statuses, "every host stops cleanly").toEqual(statuses.map(() => 0));
  },

  newVisitor: async ({ browser: usual }, use) => {
    const faults: string[] = [];
    const pages: Page[] = [];
    await use(async (options, browser = usual) => {
      const context = await browser.newContext(options);
      context.on("weberror", (fault) => faults.push(fault.error().stack ?? fault.error().message));
      context.on("console", (message) => {
        if (message.type() === "error" && !networkNoise.test(message.text())) faults.push(message.text());
      });
      await context.addInitScript(() =>
        addEventListener("securitypolicyviolation", (event) =>
          console.error(`${event.violatedDirective} blocked ${event.blockedURI}`),
        ),
      );
      const page = await context.newPage();
      pages.push(page);
      return page;
    });
    await Promise.all(pages.map((page) => page.context().close()));
    expect(faults, "errors in the page").toEqual([]);
  },
});
