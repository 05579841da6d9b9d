// A whole evening: eight people join once, and play all five games.

import type { Page } from "@playwright/test";
import { withoutGpu } from "./harness/chromium";
import { expect, test } from "./harness/layout";
import {
  gameCard,
  introduce,
  lobbyOf,
  shortDuels,
  standingsOn,
  startParty,
  titles,
  typeCode,
} from "./harness/party";
import { button, fillSetting, heading, say } from "./harness/shell";
import { TcpProxy } from "./harness/tcp-proxy";

test.use({ launchOptions: withoutGpu });

/** The storm closes within seconds. */
const shortStorm = `
game = "royale"
version = 1
match.max_players = 8
map = { size = 4000, min_size = 4000 }
modern = { map_scale = 1, lands = ["maze"], rivers = 0, airdrops = 0 }
zone.phases = [{ wait = 1, shrink = 6, radius = 0, damage = 50 }]
`;

/** With no tower, the one wave walks in. */
const shortSiege = `
game = "towers"
version = 1
classic = { step_ms = 40, waves = ["30 goblin every 2"] }
`;

/** What somebody's own screen says of their round. A higher merit is better. */
interface Result {
  merit: number;
  won: boolean;
}

const laptop = { viewport: { width: 800, height: 600 }, hasTouch: false };
const phone = { isMobile: true };

test("@full eight pages play all five games on one link, through a drop, a latecomer and a restart", async ({
  startHost,
  newVisitor,
  writeFile,
}) => {
  test.setTimeout(600_000);
  const flags = [shortStorm, shortDuels, shortSiege].flatMap((rules, number) => [
    "--rules",
    writeFile(`${number}.toml`, rules),
  ]);
  const host = await startHost({ flags });
  const proxy = await TcpProxy.to(host.port);
  const people = new Map<string, Page>();
  const seen = new Map<string, { loads: number; sockets: number; link?: string }>();
  const points: Record<string, number> = {};

  const newPerson = async (name: string, device: object = laptop): Promise<Page> => {
    const page = await newVisitor(device);
    const counts = { loads: 0, sockets: 0 };
    page.on("load", () => ++counts.loads).on("websocket", () => ++counts.sockets);
    await page.addInitScript(() => {
      if (!location.host) return;
      localStorage.setItem("parlor.towers.learnt", '["build"]');
      localStorage.setItem("parlor.voxel.viewDistance", "2");
    });
    people.set(name, page);
    seen.set(name, counts);
    return page;
  };
  const everybody = <T>(does: (page: Page, name: string) => Promise<T>): Promise<T[]> =>
    Promise.all([...people].map(([name, page]) => does(page, name)));
  const score = async (resultOn: (page: Page) => Promise<Result>): Promise<void> => {
    const results = await everybody(resultOn);
    [...people.keys()].forEach((name, place) => {
      const { merit, won } = results[place];
      const beaten = results.filter((other) => other.merit < merit).length;
      points[name] = (points[name] ?? 0) + 1 + beaten + (won ? 2 : 0);
    });
  };
  const expectLobby = (title: string): Promise<unknown> =>
    everybody(async (page) => {
      await expect(lobbyOf(page, title)).toBeVisible();
      await expect.poll(() => standingsOn(page)).toEqual(points);
    });

  const ada = await newPerson("Ada");
  const { link, code } = await startParty(ada, host.url, "Ada");
  const goTo = async (title: string): Promise<void> => {
    await button(ada, `Go to ${title}`).click();
    await expectLobby(title);
  };

  await test.step("six join, by the link or the code", async () => {
    for (const name of ["Bea", "Cy", "Dot", "Eli", "Fay", "Gus"]) {
      const page = await newPerson(name, name === "Cy" || name === "Fay" ? phone : laptop);
      if (name === "Bea") await page.goto(link.replace(host.url, proxy.url));
      else if (name < "E") await typeCode(page, host.url, code);
      else await page.goto(link);
      await introduce(page, name, "Owl");
      await expect(lobbyOf(page, titles.royale)).toBeVisible();
    }
    await say(ada, "Welcome, all");
  });

  await test.step(titles.royale, async () => {
    await button(ada, "Start").click();
    await everybody((page) => page.locator(".result .winner").waitFor());
    await score(async (page) => {
      const rank = Number(/\d+/.exec(await page.locator(".result .rank").innerText())?.[0]);
      return { merit: -rank, won: rank === 1 };
    });
    await goTo(titles.calabash);
  });

  await test.step("one comes late, and sees the chat and the standings", async () => {
    const hal = await newPerson("Hal");
    await typeCode(hal, host.url, code);
    await introduce(hal, "Hal");
    await expect(hal.getByRole("log")).toContainText("Welcome, all");
    await expectLobby(titles.calabash);
    await everybody(async (page, name) => Object.assign(seen.get(name), { link: page.url() }));
  });

  await test.step("four duels", async () => {
    await ada.getByRole("radio", { name: "Duel" }).click();
    await expect(gameCard(ada, titles.calabash)).toContainText("4 matches at once");
    await button(ada, "Start").click();
    await everybody((page) => page.locator(".match").getByRole("button", { name: "Ready" }).click());
    await score(async (page) => {
      const won = (await heading(page, /^YOU (WIN|LOSE)$/).innerText()) === "YOU WIN";
      return { merit: Number(won), won };
    });
    await goTo(titles.towers);
    await fillSetting(ada, "Password", "sesame");
    await expect(button(ada, "Remove the password")).toBeVisible();
    expect([...seen.values()].map(({ sockets }) => sockets)).toEqual(Array(8).fill(1));
  });

  await test.step("the host restarts", async () => {
    await host.stop();
    await everybody((page) => heading(page, "The host has stopped").waitFor());
    await startHost({ port: host.port, flags });
    await expectLobby(titles.towers);
    await expect(button(ada, "Remove the password")).toBeVisible();
    await expect(ada.locator(".token")).toHaveCount(8);
  });

  await test.step(titles.towers, async () => {
    await button(ada, "Start").click();
    await score(async (page) => ({
      merit: Number((await page.locator(".ending dd").first().innerText()).replace(/\D/g, "")),
      won: await heading(page, "Victory!").isVisible(),
    }));
    await goTo(titles.dungeon);
  });

  await test.step("a race through the dungeon, in which one drops out and returns", async () => {
    await button(ada, "Start").click();
    await everybody(async (page) => {
      await page.locator(".belt").waitFor();
      await page.keyboard.press("Period");
      await page.getByText("Turn 1").waitFor({ state: "attached" });
    });
    const bea = people.get("Bea");
    proxy.cut();
    await bea.locator(".reconnecting").waitFor();
    proxy.restore();
    await bea.locator(".reconnecting").waitFor({ state: "detached" });
    await bea.keyboard.press("Period");
    await expect(bea.getByText("Turn 2")).toBeVisible();
    await expect(ada.getByText("Turn 1")).toBeVisible();

    await button(ada, "Menu").click();
    await button(ada, "End the round").click();
    await button(ada, "End the round").last().click();
    await score(async () => ({ merit: 0, won: false }));
    await expectLobby(titles.dungeon);
  });

  await test.step(titles.voxel, async () => {
    await ada.locator(".game-card", { hasText: titles.voxel }).click();
    await expectLobby(titles.voxel);
    await button(ada, "Start").click();
    const seesSevenOthers = (): Promise<void> =>
      new Promise((seen) =>
        addEventListener("voxel:frame", ({ detail }) => detail.avatars.length === 7 && seen()),
      );
    await everybody((page) => page.evaluate(seesSevenOthers));
    await button(ada, "Menu").click();
    await button(ada, "All to the lobby").click();
    await expectLobby(titles.voxel);
  });

  await button(ada, "End the evening").click();
  await button(ada, "End the evening").last().click();
  const best = Object.keys(points).filter((name) => points[name] === Math.max(...Object.values(points)));
  await everybody(async (page, name) => {
    await expect(page.locator(".podium .step-1")).toContainText(`${points[best[0]]} points`);
    expect(best).toContain(await page.locator(".podium .step-1 bdi").first().innerText());
    expect(seen.get(name), name).toMatchObject({ loads: 1, link: page.url() });
  });

  const gus = people.get("Gus");
  await gus.getByRole("link", { name: "Leave" }).click();
  await gus.getByRole("link", { name: "Past evenings" }).click();
  await gus.locator(".past-evening").click();
  await expect.poll(() => standingsOn(gus)).toEqual(points);
  await expect(gus.locator(".played-rounds > li > strong")).toHaveText([
    titles.royale,
    titles.calabash,
    titles.towers,
    titles.dungeon,
    titles.voxel,
  ]);
});
