import { readFileSync } from "node:fs";
import { expect, test } from "../../../../tests/browser/harness/test";

test("a map's warnings are translated, and those that an earlier release stored are shown in English", async ({
  startHost,
  newVisitor,
  writeFile,
}) => {
  const map = readFileSync("games/dungeon/tests/fixtures/Den.tmx", "utf8").replace(
    'type="Ogre" x="72" y="8"/>',
    'x="72" y="8"><properties><property name="kind" value="Ogr"/></properties></object>',
  );
  const page = await newVisitor({ locale: "ru-RU" });
  await page.goto(`${(await startHost()).url}#/dungeon`);
  await page.getByLabel("Открыть карту").setInputFiles(writeFile("Den.tmx", map));
  const warning = page.getByRole("dialog").getByRole("listitem");
  await expect(warning).toContainText(
    'слой "BossMobs", объект 4, клетка 4,0: "Ogr" — неизвестный моб (ближе всего "Ogre"), поэтому',
  );

  await page.route("**/api/documents/*", async (route) => {
    const stored = await (await route.fetch()).json();
    await route.fulfill({ json: { ...stored, facts: { ...stored.facts, errors: undefined } } });
  });
  await page.reload();
  await expect(warning).toContainText('layer "BossMobs", object 4, cell 4,0: "Ogr" is no known mob');
});
