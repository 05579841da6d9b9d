// The oldest browsers that are supported, and those older still, as far as Chromium can stand in for them.

import { styleFaults } from "../../web/targets.mjs";
import { withoutGpu } from "./harness/chromium";
import { button, heading } from "./harness/shell";
import { expect, test } from "./harness/test";

test.use({ launchOptions: withoutGpu });

const withoutToSorted = (): void => {
  delete Array.prototype.toSorted;
};

test("the build's check finds the styles that a supported browser would drop", () => {
  for (const css of [
    ".a{color:red;p{color:blue}}",
    ".a{@media(width<9px){color:blue}}",
    "@media(width<9px){.a{&.b{color:blue}}}",
    ".a:has(.b){color:red}",
    '.a:before{content:attr(b) / ""}',
    ".a{color:red;user-select:none}",
  ])
    expect(styleFaults(css), css).toHaveLength(1);
  const sound =
    '@media(width<9px){.a p{-webkit-user-select:none;user-select:none;content:"{:has("}}@keyframes k{0%{top:0}}';
  expect(styleFaults(sound)).toEqual([]);
});

test("a browser that is too old is told so in its language, even if it cannot run the bundle", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost();
  const titles = {
    "en-GB": "This browser is too old",
    "de-DE": "This browser is too old",
    "vi-VN": "Trình duyệt này quá cũ",
    "zh-CN": "此浏览器版本过旧",
    "ru-RU": "Этот браузер устарел",
  };
  for (const [locale, title] of Object.entries(titles)) {
    const page = await newVisitor({ locale });
    await page.addInitScript(withoutToSorted);
    await page.route("**/main-*.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
    await page.goto(url);
    await expect(heading(page, title)).toBeVisible();
    await expect(page.getByText("Safari 16.4")).toBeVisible();
  }
});

test("the notice follows a chosen language, and the shell does not start behind it", async ({
  startHost,
  newVisitor,
}) => {
  const page = await newVisitor();
  await page.goto((await startHost()).url);
  await expect(page.getByRole("link", { name: "Cybrion" })).toBeVisible();
  await page.evaluate(() => localStorage.setItem("parlor.language", '"ru"'));
  await page.addInitScript(() => Object.assign(CSS, { supports: () => false }));
  await page.reload({ waitUntil: "networkidle" });
  await expect(page.getByRole("heading")).toHaveText(["Этот браузер устарел"]);
  await expect(page.getByRole("link")).toHaveCount(0);
});

test("with no popovers, a toast is still shown over a dialog", async ({ startHost, newVisitor }) => {
  const page = await newVisitor();
  await page.addInitScript(() => {
    delete HTMLElement.prototype.togglePopover;
  });
  await page.goto((await startHost()).url);
  await button(page, /^Change your name/).click();
  await page.getByLabel("What should others call you?").fill("Ada");
  await page.route("**/api/**", (route) => route.abort());
  await button(page, "Save").click();
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("The host cannot be reached");
});
