import { createSocket } from "node:dgram";
import { once } from "node:events";
import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import { SetVoiceT } from "#generated/shell_generated";
import { Caller } from "./harness/api";
import { startCaddy } from "./harness/caddy";
import { withoutGpu } from "./harness/chromium";
import { freePort } from "./harness/free-port";
import { Guest } from "./harness/guest";
import { chooseGame, titles } from "./harness/party";
import { arrive, button, fillSetting, heading, joinRoom, makeRoom, useMemberTool } from "./harness/shell";
import { TcpProxy } from "./harness/tcp-proxy";
import { test as base, expect } from "./harness/test";
import { connectionStates, installProbe, microphoneStates, received, writeSpeech } from "./harness/voice";

const speech = resolve("build/voice-speech.wav");
const talkKey = "Backquote";
const audible = 0.002;

const test = base.extend<{ newTalker(): Promise<Page> }>({
  newTalker: async ({ newVisitor }, use) => {
    await use(async () => {
      const page = await newVisitor({ permissions: ["microphone"], ignoreHTTPSErrors: true });
      await page.addInitScript(installProbe);
      return page;
    });
  },
});

test.use({
  viewport: { width: 900, height: 640 },
  launchOptions: {
    ...withoutGpu,
    args: [
      ...withoutGpu.args,
      "--use-fake-device-for-media-stream",
      `--use-file-for-fake-audio-capture=${speech}`,
      "--allow-loopback-in-peer-connection",
      "--host-resolver-rules=MAP parlor.test 127.0.0.1",
    ],
  },
});
test.beforeAll(() => writeSpeech(speech));

const voiceSwitch = (page: Page) => page.getByRole("checkbox", { name: "Voice chat" });
const talkButton = (page: Page) => button(page, /^Hold to talk/).first();

async function gather(url: string, [leader, ...guests]: Page[], game = "Tower Defense"): Promise<string> {
  await arrive(leader, url, "Ada");
  const link = await makeRoom(leader, game);
  for (const [index, guest] of guests.entries()) await joinRoom(guest, link, ["Bea", "Cal"][index]);
  return link;
}

async function expectMesh(pages: Page[]): Promise<void> {
  for (const page of pages)
    await expect.poll(() => connectionStates(page)).toEqual(pages.slice(1).map(() => "connected"));
}

async function turnOn(...pages: Page[]): Promise<void> {
  await Promise.all(pages.map((page) => voiceSwitch(page).check()));
  await expectMesh(pages);
}

async function expectToHear(page: Page): Promise<void> {
  const { energy } = await received(page);
  await expect.poll(async () => (await received(page)).energy - energy).toBeGreaterThan(audible);
}

/** Waits for half a second in which nothing comes or, for `energy`, nothing is played. */
async function expectSilence(page: Page, measure: "packets" | "energy" = "packets"): Promise<void> {
  const gainInAWhile = async (): Promise<number> => {
    const before = await received(page);
    await page.waitForTimeout(500);
    return (await received(page))[measure] - before[measure];
  };
  await expect.poll(gainInAWhile).toBe(0);
}

test("two browsers hear each other, and only while a control is held", async ({ startHost, newTalker }) => {
  const [ada, bea] = [await newTalker(), await newTalker()];
  await gather((await startHost()).url, [ada, bea]);
  await turnOn(ada, bea);
  await expectSilence(bea);
  expect(await received(bea)).toEqual({ packets: 0, energy: 0 });

  await ada.keyboard.down(talkKey);
  await expectToHear(bea);
  await expect(bea.getByLabel("Ada is speaking")).toBeVisible();
  expect((await received(ada)).packets).toBe(0);
  await ada.keyboard.up(talkKey);
  await expectSilence(bea);
  await expect(bea.getByLabel("Ada is speaking")).toBeHidden();

  await talkButton(bea).hover();
  await bea.mouse.down();
  await expectToHear(ada);
  await bea.mouse.move(0, 0);
  await bea.mouse.up();
  await expectSilence(ada);

  const screen = await bea.context().newCDPSession(bea);
  const { x, y } = await talkButton(bea).evaluate((element) => element.getBoundingClientRect().toJSON());
  await screen.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: [{ x: x + 20, y: y + 20 }],
  });
  await expectToHear(ada);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expectSilence(ada);

  const pressLeftStick = (pressed: boolean) =>
    ada.evaluate((down) => {
      const pad = { connected: true, mapping: "standard", axes: [], buttons: { 10: { pressed: down } } };
      Object.assign(navigator, { getGamepads: () => [pad] });
    }, pressed);
  await pressLeftStick(true);
  await expectToHear(bea);
  await pressLeftStick(false);
  await expectSilence(bea);
});

test("the key can be changed, does nothing while typing, and is let go on blur", async ({
  startHost,
  newTalker,
}) => {
  const ada = await newTalker();
  await gather((await startHost()).url, [ada]);
  await turnOn(ada);
  await ada.getByTitle("Change the key for: Push to talk", { exact: true }).click();
  await ada.keyboard.press("KeyK");
  await ada.keyboard.down("KeyK");
  await expect(talkButton(ada)).toHaveAttribute("aria-pressed", "true");
  await ada.evaluate(() => dispatchEvent(new Event("blur")));
  await expect(talkButton(ada)).toHaveAttribute("aria-pressed", "false");
  await ada.keyboard.up("KeyK");

  await ada.getByRole("textbox", { name: "Chat" }).focus();
  await ada.keyboard.down("KeyK");
  await expect(ada.getByRole("textbox", { name: "Chat" })).toHaveValue("k");
  await expect(talkButton(ada)).toHaveAttribute("aria-pressed", "false");
});

test("a change of game keeps the call, and its one connection", async ({ startHost, newTalker }) => {
  const [ada, bea] = [await newTalker(), await newTalker()];
  await gather((await startHost()).url, [ada, bea]);
  await turnOn(ada, bea);
  await bea.keyboard.down(talkKey);
  await expectToHear(ada);
  for (const title of [titles.voxel, titles.calabash]) {
    await chooseGame(ada, title);
    await expectToHear(ada);
  }
  await expect(ada.locator(".figure.speaking")).toHaveCount(1);
  expect(await ada.evaluate(() => probe.connections.length)).toBe(1);
});

test("muting a player silences them alone, and the shell's mute silences all", async ({
  startHost,
  newTalker,
}) => {
  const [ada, bea, cal] = [await newTalker(), await newTalker(), await newTalker()];
  await gather((await startHost()).url, [ada, bea, cal]);
  await turnOn(ada, bea, cal);
  const expectNothingPlayed = async (): Promise<void> => {
    const before = await received(ada);
    await expect.poll(async () => (await received(ada)).packets - before.packets).toBeGreaterThan(40);
    expect((await received(ada)).energy).toBe(before.energy);
  };

  await useMemberTool(ada, "Bea", "Mute");
  await bea.keyboard.down(talkKey);
  await expectNothingPlayed();
  await expect(ada.getByLabel("Bea is speaking")).toBeHidden();
  await cal.keyboard.down(talkKey);
  await expectToHear(ada);
  await cal.keyboard.up(talkKey);
  await bea.keyboard.up(talkKey);
  await expectSilence(ada);

  await button(ada, "Mute").click();
  await expectSilence(ada, "energy");
  await useMemberTool(ada, "Bea", "Unmute");
  await bea.keyboard.down(talkKey);
  await expectNothingPlayed();
  await button(ada, "Unmute").click();
  await expectToHear(ada);
});

test("the voice volume works where a media element's volume does not, as on iOS", async ({
  startHost,
  newTalker,
}) => {
  const [ada, bea] = [await newTalker(), await newTalker()];
  await bea.addInitScript(() =>
    Object.defineProperty(HTMLMediaElement.prototype, "volume", { get: () => 1, set: () => {} }),
  );
  await gather((await startHost()).url, [ada, bea]);
  await turnOn(ada, bea);
  await ada.keyboard.down(talkKey);
  const gainOverAWhile = async (): Promise<number> => {
    const before = await bea.evaluate(() => probe.energy);
    await expectToHear(bea);
    const after = await bea.evaluate(() => probe.energy);
    return Math.sqrt((after.played - before.played) / (after.arrived - before.arrived));
  };
  const usualVolume = 0.7;
  await expect.poll(gainOverAWhile).toBeCloseTo(usualVolume);

  await button(bea, "Settings").click();
  await bea.getByRole("slider", { name: "Voice" }).fill("0.5");
  await expect.poll(gainOverAWhile).toBeCloseTo(usualVolume * 0.5);
  const mutedElements = bea
    .locator("audio")
    .evaluateAll((all: HTMLAudioElement[]) => all.map(({ muted }) => muted));
  expect(await mutedElements, "the voice is not played twice").toEqual([true]);
});

test("team talk is not sent to another team, in the lobby or in a match", async ({
  startHost,
  newTalker,
}) => {
  const [ada, bea, cal] = [await newTalker(), await newTalker(), await newTalker()];
  await gather((await startHost()).url, [ada, bea, cal], "Survival2D");
  await ada.getByRole("radio", { name: "Duo" }).click();
  await fillSetting(ada, "Players", "4");
  await turnOn(ada, bea, cal);

  await ada.getByRole("radio", { name: "Team", exact: true }).click();
  await ada.keyboard.down(talkKey);
  await expectToHear(bea);
  expect((await received(cal)).packets).toBe(0);

  await button(bea, "Join team 2").click();
  await expectSilence(bea);
  await ada.keyboard.up(talkKey);
  await button(cal, "Join team 1").click();
  await expect(ada.getByRole("region", { name: "Team 1" })).toContainText("Cal");

  const { packets } = await received(bea);
  await button(ada, "Start").click();
  for (const page of [ada, bea, cal]) {
    await page.setViewportSize({ width: 320, height: 240 });
    await expect(button(page, "Menu")).toBeVisible();
  }
  await ada.keyboard.down(talkKey);
  await expectToHear(cal);
  await expect(cal.getByLabel("Ada is speaking")).toBeVisible();
  expect((await received(bea)).packets).toBe(packets);
});

test("nothing is opened before it is turned on, and all is given back after", async ({
  startHost,
  newTalker,
}) => {
  const [ada, bea] = [await newTalker(), await newTalker()];
  await gather((await startHost()).url, [ada, bea]);
  await turnOn(ada);
  await expect(bea.getByLabel("Ada has voice on")).toBeVisible();
  await bea.keyboard.press(talkKey);
  expect(await microphoneStates(bea)).toEqual([]);
  for (const page of [ada, bea]) expect(await page.evaluate(() => probe.connections.length)).toBe(0);

  await turnOn(ada, bea);
  expect(await ada.evaluate(() => probe.connections[0].getConfiguration().iceServers)).toEqual([]);
  await voiceSwitch(ada).uncheck();
  expect(await microphoneStates(ada)).toEqual(["ended"]);
  for (const page of [ada, bea]) await expect.poll(() => connectionStates(page)).toEqual([]);

  await turnOn(ada, bea);
  await useMemberTool(ada, "Bea", "Remove");
  await expect.poll(() => microphoneStates(bea)).toEqual(["ended"]);
  for (const page of [ada, bea]) await expect.poll(() => connectionStates(page)).toEqual([]);
  await ada.getByRole("link", { name: "Leave" }).click();
  await expect.poll(() => microphoneStates(ada)).toEqual(["ended", "ended"]);
});

test("it comes back after a lost connection, under the smallest message limit", async ({
  startHost,
  newTalker,
}) => {
  const host = await startHost({ flags: ["--max-message-bytes", "1024"] });
  const proxy = await TcpProxy.to(host.port);
  const [ada, bea] = [await newTalker(), await newTalker()];
  await joinRoom(bea, (await gather(host.url, [ada])).replace(host.url, proxy.url), "Bea");
  await turnOn(ada, bea);
  proxy.cut();
  for (const page of [ada, bea]) await expect.poll(() => connectionStates(page)).toEqual([]);
  proxy.restore();
  await expectMesh([ada, bea]);
  await bea.keyboard.down(talkKey);
  await expectToHear(ada);
});

test("a connection that cannot be made says so, and is tried again @full", async ({
  startHost,
  newTalker,
}) => {
  const pages = [await newTalker(), await newTalker()];
  await gather((await startHost()).url, pages);
  for (const page of pages) {
    await page.evaluate(() => Object.assign(probe, { firewalled: true }) && undefined);
    await voiceSwitch(page).check();
  }
  await expect(pages[0].getByRole("status")).toContainText("Voice cannot reach Bea");
  await expect(pages[1].getByRole("listitem").filter({ hasText: "Ada" })).toContainText("cannot connect");
  for (const page of pages)
    await page.evaluate(() => Object.assign(probe, { firewalled: false }) && undefined);
  await expectMesh(pages);
  await expect(pages[1].getByText("cannot connect")).toBeHidden();
});

test("somebody whose microphone is blocked is told, and can listen", async ({ startHost, newTalker }) => {
  const [ada, bea] = [await newTalker(), await newTalker()];
  await gather((await startHost()).url, [ada, bea]);
  await bea.evaluate(() => {
    navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await turnOn(ada, bea);
  await expect(bea.getByRole("region", { name: "Voice" })).toContainText("The microphone is blocked");
  await ada.keyboard.down(talkKey);
  await expectToHear(bea);
});

test("somebody past the limit is told, and their microphone is given back", async ({
  startHost,
  newTalker,
}) => {
  const ada = await newTalker();
  const link = await gather((await startHost()).url, [ada], "Survival2D");
  for (let count = 0; count < 10; ++count) (await Guest.join(link)).request("SetVoice", new SetVoiceT(true));
  await expect(ada.getByLabel("has voice on")).toHaveCount(10);
  await voiceSwitch(ada).click();
  await expect(ada.getByRole("status")).toHaveText("Voice is full: a room’s limit is 10.");
  await expect(voiceSwitch(ada)).not.toBeChecked();
  expect(await microphoneStates(ada)).toEqual(["ended"]);
});

test("the owner's STUN server is asked", async ({ startHost, newTalker }) => {
  const stun = createSocket("udp4").unref().bind(0, "127.0.0.1");
  await once(stun, "listening");
  const asked = once(stun, "message");
  const host = await startHost({ env: { PARLOR_ICE_SERVER: `stun:127.0.0.1:${stun.address().port}` } });
  const pages = [await newTalker(), await newTalker()];
  await gather(host.url, pages);
  await turnOn(...pages);
  const bindingRequest = 1;
  expect((await asked)[0].readUInt16BE(0)).toBe(bindingRequest);
  stun.close();
});

test("on a page that is not secure, the button says why there is no voice", async ({
  startHost,
  newVisitor,
}) => {
  const { port } = await startHost({ flags: ["--public-url", "http://parlor.test/"] });
  const page = await newVisitor();
  await gather(`http://parlor.test:${port}/`, [page]);
  await expect(button(page, "Voice needs HTTPS")).toBeDisabled();
  await expect(button(page, "Voice needs HTTPS")).toHaveAccessibleDescription(/only to a secure page/);

  await button(page, "Start").click();
  await expect(heading(page, "Lobby")).toBeHidden();
  await button(page, "Voice needs HTTPS").click();
  await expect(page.getByRole("dialog")).toContainText("only to a secure page");
});

test("friends play a match and talk through Caddy @full", async ({ startHost, newTalker }, testInfo) => {
  const port = await freePort();
  const url = `https://localhost:${port}/`;
  const host = await startHost({ flags: ["--public-url", url, "--trusted-proxy", "127.0.0.1"] });
  const caddy = startCaddy(testInfo.outputPath(), port, host.port);
  try {
    const [ada, bea] = [await newTalker(), await newTalker()];
    await expect(() => ada.goto(url)).toPass();
    await gather(url, [ada, bea], "Survival2D");
    await turnOn(ada, bea);
    await button(ada, "Start").click();
    for (const page of [ada, bea]) await expect(page.getByRole("img", { name: /^Health/ })).toBeVisible();
    await ada.keyboard.down(talkKey);
    await expectToHear(bea);
    await expect
      .poll(async () => (await Caller.owner(host.ownerLink).ask("GET", "owner/status")).rooms[0].ticks)
      .toBeGreaterThan(60);
  } finally {
    caddy.kill();
  }
});
