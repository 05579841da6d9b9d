// What a party's big screen shows of each game. See docs/parties.md.

import { LeaveT } from "#generated/shell_generated";
import { arenaRules } from "../../games/royale/tests/browser/arena";
import { withoutGpu } from "./harness/chromium";
import { Guest } from "./harness/guest";
import { checkLayout, expect, test } from "./harness/layout";
import { chooseGame, openDisplay, startParty, television, titles } from "./harness/party";
import { button } from "./harness/shell";

test.use({ launchOptions: withoutGpu });

test("@full the big screen follows the games, with avatars, and gives no player an advantage", async ({
  startHost,
  newVisitor,
}) => {
  test.setTimeout(400_000);
  const { url } = await startHost({ rules: arenaRules });
  const ada = await newVisitor({ viewport: { width: 480, height: 480 } });
  const { link } = await startParty(ada, url, "Ada");
  const rival = await Guest.join(link);
  const display = await openDisplay(await newVisitor(television), link);
  const endRound = async (label = "End the round"): Promise<void> => {
    await button(ada, "Menu").click();
    await button(ada, label).click();
    if (label === "End the round") await button(ada, label).last().click();
    await display.locator(".display").waitFor();
  };
  const play = async (title: string): Promise<void> => {
    await chooseGame(ada, title);
    await button(ada, "Start").click();
    await ada.locator(".match-bar").waitFor();
  };
  const within = { within: ".on-display > .join-code" };

  await play(titles.royale);
  await expect(display.getByText("shown 30 seconds late")).toBeVisible();
  await expect(ada.locator(".match .avatar").first()).toBeVisible();
  await expect(display.getByText("Delayed by 30 s")).toBeVisible({ timeout: 90_000 });
  await expect(display.locator(".on-display .avatar").first()).toBeVisible();
  await checkLayout(display, "display: Survival2D", within);
  await endRound();

  await play(titles.towers);
  await expect(display.locator(".on-display .avatar")).toHaveCount(2);
  await checkLayout(display, "display: Tower Defense", within);
  await endRound();

  await play(titles.voxel);
  await expect(display.getByText(/^Watching /)).toBeVisible();
  await checkLayout(display, "display: Cybrion", within);
  await endRound("All to the lobby");

  await play(titles.dungeon);
  await expect(display.getByText("it stays hidden until one player is left")).toBeVisible();
  await expect(display.locator(".round-matches li")).toHaveCount(2);
  rival.request("Leave", new LeaveT());
  await expect(display.locator(".on-display .avatar")).toBeVisible();
  await checkLayout(display, "display: the dungeon", within);
});
