// The layout test's own test: small pages with one kind of fault each, and their nearest relatives that have none.

import type { Page } from "@playwright/test";
import { withoutGpu } from "./harness/chromium";
import { expect, type LayoutRules, layoutFaults, test } from "./harness/layout";

test.use({ launchOptions: withoutGpu });

const frame = `<!doctype html><html lang="en"><meta charset="utf-8">
  <style>
    body { margin: 0; font: 16px sans-serif }
    button, input { box-sizing: border-box; width: 80px; height: 44px; padding: 0; white-space: nowrap }
    .over { position: fixed; left: 0; top: 0; width: 60px; height: 30px }
    .cut { display: block; width: 40px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
    :lang(en) .ru { display: none }
  </style>
  <script>
    addEventListener("storage", () => { document.documentElement.lang = JSON.parse(localStorage["parlor.language"]) });
  </script>`;

async function open(page: Page, html: string): Promise<void> {
  await page.route("**/*", (route) => route.fulfill({ contentType: "text/html", body: frame + html }), {
    times: 1,
  });
  await page.goto("http://localhost/");
}

const views = (...sizes: string[]): string =>
  [
    "360x640 en",
    "360x640 ru",
    "750x340 ru",
    "750x340 en",
    "1280x720 en",
    "1280x720 ru",
    "390x844 ru",
    "390x844 en",
  ]
    .filter((view) => sizes.some((size) => view.includes(size)))
    .join(", ");
const everywhere = views("x");
const phones = views("360", "750", "390");

const go = "<button>Go</button>";
const tip = '<p class="over" style="margin: 0; background: red; pointer-events: none"></p>';
const far = `<div style="height: 2000px"></div>${go}`;
const small = '<button style="height: 34px">Go</button>';
const field = '<canvas width="300" height="300"></canvas>';

const cases: Record<string, [html: string, fault?: string, rules?: LayoutRules]> = {
  "beyond the side": [
    '<button style="margin-left: 300px">Go</button>',
    `[${views("360")}]: button "Go" is off screen`,
  ],
  "below the edge": [
    '<button style="position: fixed; top: 320px">Go</button>',
    `[${views("750")}]: button "Go" is off screen`,
  ],
  "in a box that hides it": [
    `<div style="height: 20px; overflow: hidden"><button aria-label="Go"></button></div>`,
    `[${everywhere}]: button "Go" is off screen`,
  ],
  "far down a page": [far],
  "far down a list": [`<div style="height: 100px; overflow: auto">${far}</div>`],
  "far along a strip": ['<div style="overflow: auto"><button style="margin-left: 2000px">Go</button></div>'],
  "beyond the side of a panel": [
    '<div style="height: 200px; overflow: auto"><button style="margin-left: 300px">Go</button></div>',
    `[${views("360")}]: button "Go" is off screen`,
  ],
  "under a tip": [go + tip, `[${everywhere}]: button "Go" is covered by p.over`],
  "under bare text": [
    `${go}<b class="over">Hello</b>`,
    `[${everywhere}]: button "Go" is covered by b.over "Hello"`,
  ],
  "under glass": [`${go}<i class="over"></i>`, `[${everywhere}]: button "Go" is covered by i.over`],
  "under glass that lets a press through": [`${go}<i class="over" style="pointer-events: none"></i>`],
  "under a dialog": [
    `${small}<dialog>${go}</dialog><script>document.querySelector("dialog").showModal()</script>`,
  ],
  "beside the panel that is checked": [`${small}<main>${go}</main>`, undefined, { within: "main" }],
  small: [small, `[${phones}]: button "Go" is too small for a finger (80x34, under 40)`],
  "small, in a dense row": [small, undefined, { dense: "button" }],
  "small for a mouse only": [`<style>@media (pointer: fine) { button { height: 20px } }</style>${go}`],
  "an ellipsis": [
    '<p class="cut">Far too long</p>',
    `[${everywhere}]: p.cut "Far too long" has text that is cut`,
  ],
  "a long name": ['<bdi class="cut">Far too long</bdi>'],
  "a line below its box": [
    '<p style="height: 20px; overflow: hidden">One<br>Two</p>',
    `[${everywhere}]: p "OneTwo" has text that is cut`,
  ],
  "a translation wider than its button": [
    '<button><span class="ru">Достопримечательность</span></button>',
    `[${views("ru")}]: span.ru "Достопримечательность" has text that is cut`,
  ],
  "a placeholder": [
    '<input aria-label="Name" placeholder="Type your name here">',
    `[${everywhere}]: input "Name" has text that is cut: "Type your name here"`,
  ],
  "an area under a tip": [
    field + tip,
    `[${everywhere}]: the road is covered by p.over`,
    { inView: { "the road": [{ left: 40, top: 10, right: 90, bottom: 60 }] } },
  ],
  "an area beside a tip": [
    field + tip,
    undefined,
    { inView: { "the road": [{ left: 70, top: 10, right: 90, bottom: 60 }] } },
  ],
  "named, and far down": [far, `[${everywhere}]: Save is off screen`, { inView: { Save: "button" } }],
  "named, and missing": [go, `[${everywhere}]: the bars is not shown`, { inView: { "the bars": ".bars" } }],
};

test("the layout test reports each kind of fault, and nothing else", async ({ newVisitor }) => {
  const page = await newVisitor();
  for (const [name, [html, fault, rules]] of Object.entries(cases)) {
    await open(page, html);
    expect.soft(await layoutFaults(page, name, rules), name).toEqual(fault ? [`${name} ${fault}`] : []);
  }
});

test("a state that would pass is held for the whole check, and then goes on", async ({ newVisitor }) => {
  const page = await newVisitor();
  await open(page, go + tip);
  const faults = await layoutFaults(page, "tip", async ({ width }) => {
    if (width === 360)
      await page.evaluate(async () => {
        setTimeout(() => document.querySelector("p")?.remove(), 1000);
        for (const _ of [1, 2]) await new Promise((done) => setTimeout(done, 600));
      });
    return {};
  });
  expect(faults).toEqual([`tip [${everywhere}]: button "Go" is covered by p.over`]);
  await expect(page.locator("p")).toHaveCount(0);
});
