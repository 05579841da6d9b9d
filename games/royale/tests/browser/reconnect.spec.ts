import { heading } from "../../../../tests/browser/harness/shell";
import { TcpProxy } from "../../../../tests/browser/harness/tcp-proxy";
import { expect, test } from "../../../../tests/browser/harness/test";
import { arenaRules, startAgainstDummy } from "./arena";
import { isArmed, Pilot } from "./pilot";
import { distance } from "./route";

test("@full a reload, a lost connection and a second tab all return to the same seat", async ({
  startHost,
  newVisitor,
}) => {
  const proxy = await TcpProxy.to((await startHost({ rules: arenaRules })).port);
  const page = await newVisitor();
  const pilot = new Pilot(page);
  await startAgainstDummy(page, proxy.url);
  const { eye: seat } = await pilot.pickUpGun();
  const expectSameSeat = async (back: Pilot): Promise<void> => {
    const frame = await back.look();
    expect(distance(frame.eye, seat)).toBeLessThan(1);
    expect(isArmed(frame)).toBe(true);
  };

  await page.reload();
  await expectSameSeat(pilot);

  proxy.cut();
  await expect(page.getByRole("alert")).toHaveText("Connection lost. Reconnecting…");
  proxy.restore();
  await expect(page.getByRole("alert")).toBeHidden();
  await expectSameSeat(pilot);
  // Only the host can put a gun on the ground, so this shows that it is listening again.
  await pilot.until(
    (frame) => !isArmed(frame),
    () => page.keyboard.press("KeyG"),
  );
  await pilot.pickUpGun();

  const secondTab = await page.context().newPage();
  await secondTab.goto(page.url());
  await expect(heading(page, "You are playing somewhere else")).toBeVisible();
  await expectSameSeat(new Pilot(secondTab));
});
