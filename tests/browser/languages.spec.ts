import { button, heading, makeRoom } from "./harness/shell";
import { expect, test } from "./harness/test";

test("the language is the browser's, can be changed, and is remembered", async ({
  startHost,
  newVisitor,
}) => {
  const page = await newVisitor({ locale: "ru-RU" });
  await page.goto((await startHost()).url);
  await expect(page.locator("html")).toHaveAttribute("lang", "ru");
  await button(page, "Настройки").click();
  await expect(page.getByText("ИИ-моделью")).toBeVisible();

  for (const [name, tag, title, family] of [
    ["Tiếng Việt", "vi", "Cài đặt", "Nunito Variable"],
    ["简体中文", "zh-Hans", "设置", "Noto Sans SC Variable"],
  ]) {
    await page.getByRole("radio", { name }).check();
    await expect(heading(page, title)).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("lang", tag);
    const facesFor = async ([font, text]) => (await document.fonts.load(`16px "${font}"`, text)).length;
    await expect.poll(() => page.evaluate(facesFor, [family, title])).toBeGreaterThan(0);
  }
  await page.reload();
  await expect(button(page, "设置")).toBeVisible();
});

test("a language that Parlor does not have gives English", async ({ startHost, newVisitor }) => {
  const page = await newVisitor({ locale: "de-DE" });
  await page.goto((await startHost()).url);
  await expect(heading(page, "Pull up a chair")).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
});

test("the host's own reason for a refusal is translated", async ({ startHost, newVisitor, writeFile }) => {
  const page = await newVisitor({ locale: "zh-CN" });
  await page.goto(`${(await startHost()).url}#/replays`);
  await page.locator("input[type=file]").setInputFiles(writeFile("a.replay", "not a replay at all"));
  await expect(page.getByRole("status")).toHaveText(/^(?!.*[a-z]{2,} [a-z]{2,}).*\p{Script=Han}/u);
});

test("titles follow the language, and a first world is named in it", async ({ startHost, newVisitor }) => {
  const page = await newVisitor({ locale: "ru-RU" });
  await page.goto((await startHost()).url);
  await page.getByRole("link", { name: "Оборона замка" }).click();
  await expect(page).toHaveTitle("Оборона замка");
  await button(page, "Настройки").click();
  await page.getByRole("radio", { name: "Tiếng Việt" }).check();
  await expect(page).toHaveTitle("Thủ thành");
  await page.keyboard.press("Escape");

  await page.goBack();
  await page.getByRole("link", { name: "Cybrion" }).click();
  const opened = page.waitForResponse(
    (answer) => answer.url().endsWith("/api/rooms") && answer.status() === 201,
  );
  await button(page, "Chơi").click();
  await opened;
  await expect(heading(page, "Thế giới của bạn")).toBeHidden();
  await page.goBack();
  await expect(page.getByRole("button", { name: /^Chơi ./ })).toHaveText(["Thế giới của tôi"]);
});

test("chat takes an IME's text, whose Enter and Escape stay the IME's", async ({ startHost, newVisitor }) => {
  const page = await newVisitor();
  await page.goto((await startHost()).url);
  await makeRoom(page, "Tower Defense");
  await button(page, "Start").click();
  await button(page, "Chat").click();
  const field = page.getByRole("textbox", { name: "Chat" });
  await expect(field).toBeFocused();
  const ime = await page.context().newCDPSession(page);
  await ime.send("Input.imeSetComposition", { text: "nihao", selectionStart: 5, selectionEnd: 5 });
  for (const code of ["Escape", "Enter"])
    await ime.send("Input.dispatchKeyEvent", {
      type: "rawKeyDown",
      key: "Process",
      code,
      windowsVirtualKeyCode: 229,
    });
  await ime.send("Input.insertText", { text: "你好 xin chào привет" });
  await expect(field).toHaveValue("你好 xin chào привет");
  await field.press("Enter");
  await expect(page.getByRole("log")).toContainText("你好 xin chào привет");
});

test("a file of another kind is named as what it is", async ({ startHost, newVisitor, writeFile }) => {
  const page = await newVisitor({ locale: "ru-RU" });
  await page.goto(`${(await startHost()).url}#/replays`);
  await page.locator("input[type=file]").setInputFiles(writeFile("map.replay", "3 3 3 7\n0 0 0 0\n"));
  await expect(page.getByRole("status")).toContainText(
    "это карта «Обороны замка»; откройте файл на странице",
  );
});
