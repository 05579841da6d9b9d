import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "#web/ui/dialog";
import { bindings, type Controls } from "../controls";
import { journal } from "../journal";
import { contentName } from "../names";
import type { Pictures } from "../scene/pictures";
import type { FloorInfo, Item, Species } from "../wire";
import { ItemFacts, SpeciesFacts } from "./cards";
import { t } from "./messages";

interface JournalProps {
  pictures: Pictures;
  controls: Controls;
}

type Entry = Item | Species;

const nameOf = (entry: Entry): string => contentName("habits" in entry ? "unit" : "item", entry.name);

/** A weapon is listed once, at its first tier. */
const distinct = (entries: Entry[]): Entry[] =>
  entries.filter(({ name }, i) => entries.findIndex((other) => other.name === name) === i);

export function JournalButton({ pictures, controls }: JournalProps): JSX.Element {
  return (
    <button
      type="button"
      class="slot book"
      aria-label={t("action.journal")}
      title={t("action.journal")}
      onClick={() => controls.press("journal")}
    >
      <img src={pictures.icon(pictures.named("book"))} alt="" />
      <span class="key" data-key={bindings.label("journal")} />
    </button>
  );
}

export function Journal({
  floorInfo,
  pictures,
  controls,
}: JournalProps & { floorInfo: FloorInfo }): JSX.Element {
  const [shown, setShown] = useState<Entry>();
  const section = (group: "species" | "items", all: Entry[]): JSX.Element => {
    const met = all.filter(({ name }) => journal.value[group].includes(name));
    return (
      <section>
        <h3>{t(`journal.${group}`, { met: met.length, all: all.length })}</h3>
        {met.map((entry) => (
          <button
            key={entry.name}
            type="button"
            class="slot"
            aria-label={nameOf(entry)}
            aria-pressed={entry === shown}
            onClick={() => setShown(entry)}
          >
            <img src={pictures.icon(entry.picture)} alt="" />
          </button>
        ))}
      </section>
    );
  };
  const close = (): void => {
    controls.journalOpen.value = false;
  };
  return (
    <Dialog title={t("action.journal")} class="journal" wide onClose={close}>
      <div class="entries">
        {section("species", distinct(floorInfo.species))}
        {section("items", distinct(floorInfo.items.filter(({ disguise }) => !disguise)))}
      </div>
      <div class="facts pane">
        {!shown ? (
          <p class="soft">{t("journal.hint")}</p>
        ) : "habits" in shown ? (
          <>
            <h3>{nameOf(shown)}</h3>
            <SpeciesFacts species={shown} />
          </>
        ) : (
          <ItemFacts item={shown} />
        )}
      </div>
    </Dialog>
  );
}
