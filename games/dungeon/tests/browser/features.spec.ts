import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { button } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { desk } from "./field";

test.use({ launchOptions: withoutGpu });

test("a Modern map's key, lever, shrine, ware, choice, secret door and chasm all play", async ({
  startHost,
  newVisitor,
}) => {
  const page = await newVisitor(desk);
  await page.goto(`${(await startHost()).url}#/dungeon`);
  await page.getByLabel("Open a map").setInputFiles("games/dungeon/tests/fixtures/Features.tmx");
  await button(page, "Play this map").click();
  await expect(page.getByText("1 boss left")).toBeVisible();
  const after = async (keys: string, line: string | RegExp): Promise<void> => {
    for (const key of keys) await page.keyboard.press(key === ">" ? "ArrowRight" : key);
    await expect(page.getByRole("log").getByText(line).last()).toBeVisible();
  };

  await after(">>", "The key turns.");
  await after(">>>", "It is barred. Find a lever.");
  await after("e", "Somewhere, a gate opens.");
  await after(">e", /Shrine of Greed/);
  await after(">e", "You take Anvil.");
  await after(">e", "You take Feather.");
  await expect(page.getByText("A secret door is found!")).toBeVisible();
  await button(page, "Accessory: Feather").click({ button: "right" });
  await after(">>>", "A chasm! Step again to jump, and be hurt.");
  await after(">", "You fall!");
});
