import type { CDPSession, Page } from "@playwright/test";
import { Prompt } from "#generated/royale_generated";
import type { Vector } from "#web/base/vector";
import { button, heading } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import type { Frame } from "../../web/client";
import { arenaRules, farCorner, nearCorner, outward, startAgainstDummy, villageRules } from "./arena";
import { isArmed, Pilot, self, still } from "./pilot";
import { distance } from "./route";

const phone = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
const thumbs = { left: { x: 90, y: 640 }, right: { x: 300, y: 640 } };
const loaded = (frame: Frame): number => frame.hud.slots[0].loaded;
const facesDown = (frame: Frame): boolean => Math.sin(self(frame).aim) > 0.99;

class TouchPilot extends Pilot {
  moveSide: keyof typeof thumbs = "left";
  private touching = false;

  constructor(
    page: Page,
    private readonly screen: CDPSession,
  ) {
    super(page);
  }

  /** Pushes one stick, or lifts the thumb if there is no tilt. */
  async push(side: keyof typeof thumbs, tilt: Vector): Promise<void> {
    const send = (type, ...touchPoints: Vector[]) =>
      this.screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    const { x, y } = thumbs[side];
    if (!this.touching) await send("touchStart", { x, y });
    this.touching = tilt !== still;
    await (this.touching ? send("touchMove", { x: x + 60 * tilt.x, y: y + 60 * tilt.y }) : send("touchEnd"));
  }

  override steer(way: Vector): Promise<void> {
    return this.push(this.moveSide, way);
  }
}

class PadPilot extends Pilot {
  /** The page must see it at rest first, since only a change chooses the device. */
  static async plugIn(page: Page): Promise<PadPilot> {
    const pilot = new PadPilot(page);
    await pilot.hold({});
    return pilot;
  }

  /** The standard mapping's numbers for the buttons that are down. */
  async hold({ left = still, right = still, down = [] as number[] }): Promise<void> {
    const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: down.includes(index) }));
    await this.page.evaluate(
      (pad) => Object.assign(navigator, { getGamepads: () => [null, pad] }) && undefined,
      { connected: true, index: 1, mapping: "standard", axes: [left.x, left.y, right.x, right.y], buttons },
    );
    await this.look();
  }

  async tap(index: number): Promise<void> {
    await this.hold({ down: [index] });
    await this.hold({});
  }

  override steer(way: Vector): Promise<void> {
    return this.hold({ left: way });
  }
}

test("@full a phone plays a match by touch", async ({ startHost, newVisitor }) => {
  const page = await newVisitor(phone);
  await startAgainstDummy(page, (await startHost({ rules: arenaRules })).url);
  const pilot = new TouchPilot(page, await page.context().newCDPSession(page));

  // The lobby was worked with a mouse, and the controls follow whatever was used last.
  await pilot.look();
  await page.touchscreen.tap(thumbs.left.x, thumbs.left.y);
  await button(page, /^Pistol/).tap();
  const armed = await pilot.until(isArmed);

  await test.step("the right stick aims, and fires at its edge", async () => {
    await pilot.push("right", { x: 0, y: 0.5 });
    expect(loaded(await pilot.until(facesDown))).toBe(loaded(armed));
    await pilot.push("right", { x: 0, y: 1 });
    const fired = await pilot.until((frame) => loaded(frame) < loaded(armed));
    await pilot.push("right", still);
    expect(fired.eye).toEqual(armed.eye);
  });

  await test.step("the left stick moves", async () => {
    await pilot.walkTo(farCorner(armed.eye), ({ eye }) => distance(eye, armed.eye) > 50);
  });

  await test.step("with the sticks swapped, the right one walks into the storm", async () => {
    await button(page, "Menu").tap();
    await page.getByLabel("Move with the right thumb").tap();
    await button(page, "Back to the game").tap();
    pilot.moveSide = "right";
    await pilot.walkTo(nearCorner(armed.eye));
    await pilot.walk(outward(armed.eye), ({ hud }) => hud.result);
  });

  await expect(heading(page, "You are out")).toBeVisible();
  await expect(page.getByText("The storm got you")).toBeVisible();
  await expect(button(page, "Play again")).toBeInViewport({ ratio: 1 });
});

test("@full a gamepad picks up, aims, fires, moves and opens the map", async ({ startHost, newVisitor }) => {
  const [a, y, rightTrigger] = [0, 3, 7];
  const page = await newVisitor();
  await startAgainstDummy(page, (await startHost({ rules: arenaRules })).url);
  const pilot = await PadPilot.plugIn(page);

  const armed = await pilot.until(isArmed, () => pilot.tap(a));
  await pilot.hold({ right: { x: 0, y: 1 } });
  expect(loaded(await pilot.until(facesDown))).toBe(loaded(armed));
  await pilot.hold({ down: [rightTrigger] });
  await pilot.until((frame) => loaded(frame) < loaded(armed));
  await pilot.walkTo(farCorner(armed.eye), ({ eye }) => distance(eye, armed.eye) > 50);
  await pilot.tap(y);
  await expect(page.getByRole("region", { name: "Map" })).toBeVisible();
});

test("@full idle pedals leave the keyboard in control, and take over once they move", async ({
  startHost,
  newVisitor,
}) => {
  const page = await newVisitor();
  await page.addInitScript(() => {
    const pedals = {
      connected: true,
      index: 0,
      mapping: "",
      axes: [-1, 1, 1, 0],
      buttons: [{ pressed: true }],
    };
    Object.assign(navigator, { getGamepads: () => [pedals] });
  });
  await startAgainstDummy(page, (await startHost({ rules: arenaRules })).url);
  const pilot = new Pilot(page);
  const setAxis = async (to: number): Promise<void> => {
    await page.evaluate((x) => Object.assign(navigator.getGamepads()[0].axes, [x]), to);
    await pilot.look();
  };

  const { eye } = await pilot.pickUpGun();
  await setAxis(-0.97);
  expect((await pilot.look()).eye).toEqual(eye);
  await expect(page.locator(".hud")).toHaveClass(/keyboard/);

  await setAxis(1);
  await expect(page.locator(".hud")).toHaveClass(/gamepad/);
  await page.keyboard.press("KeyG");
  await pilot.look();
  await expect(page.locator(".hud")).toHaveClass(/keyboard/);
});

const carries = (pilot: Pilot, { hud }: Frame, id: string): number =>
  hud.carried[pilot.scenery.matchInfo.items.findIndex((item) => item.id === id)];

/** Picks up the grenades that everybody starts beside, throws one of each, and drives a car. */
async function useGrenadesAndACar(
  pilot: Pilot,
  interact: () => Promise<void>,
  toss: (id: string) => Promise<void>,
) {
  for (let left = 2; left > 0; --left) {
    const { piles, hud } = await pilot.look();
    await pilot.walkTo(piles[0], (frame) => frame.hud.prompt === Prompt.PickUp);
    await interact();
    await pilot.until((frame) => String(frame.hud.carried) !== String(hud.carried));
  }
  await toss("smoke");
  await pilot.until(({ smokes }) => smokes.length > 0);
  await toss("frag");
  await pilot.until((frame) => carries(pilot, frame, "frag") === 1);
  await pilot.goToCar();
  await interact();
  await pilot.until((frame) => self(frame).riding);
  await pilot.driveOff();
  await interact();
  await pilot.until((frame) => !self(frame).riding);
}

test("@full a phone throws grenades and drives", async ({ startHost, newVisitor }) => {
  const page = await newVisitor(phone);
  await startAgainstDummy(page, (await startHost({ rules: villageRules })).url);
  const pilot = new TouchPilot(page, await page.context().newCDPSession(page));
  await pilot.look();
  await page.touchscreen.tap(thumbs.left.x, thumbs.left.y);
  await useGrenadesAndACar(
    pilot,
    () => page.locator(".prompt").tap(),
    (id) => button(page, id === "frag" ? /^Frag grenade: / : /^Smoke grenade: /).tap(),
  );
});

test("@full a gamepad throws grenades and drives", async ({ startHost, newVisitor }) => {
  const [a, leftTrigger, rightStick] = [0, 6, 11];
  const page = await newVisitor();
  await startAgainstDummy(page, (await startHost({ rules: villageRules })).url);
  const pilot = await PadPilot.plugIn(page);
  await useGrenadesAndACar(
    pilot,
    () => pilot.tap(a),
    (id) => pilot.tap(id === "frag" ? leftTrigger : rightStick),
  );
});
