import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, type OptionSpec } from "#web/api/api";
import type { LibraryProps } from "#web/engine/game";
import { t as shell } from "#web/text/messages";
import { wordsIn } from "#web/text/pack-words";
import { toastError } from "#web/ui/toasts";
import { download } from "../downloads";
import { t } from "../messages";
import { themeKey } from "../theme-key";
import { t as words } from "./messages";

type Params = Record<string, string>;

/** The date, in UTC, so that it is the same for everybody. */
const dailySeed = (): string => new Date().toISOString().slice(0, 10).replaceAll("-", "");
const countTo = (last: number): string[] => Array.from({ length: last }, (_, i) => String(i + 1));

const modernOnly = ["class", "heroes"];
const fullDescent = "9";

interface OptionProps {
  spec: OptionSpec;
  value: string;
  pack: LibraryProps["pack"];
  onChange(value: string): void;
}

function Option({ spec, value, pack, onChange }: OptionProps): JSX.Element {
  const choices = ["floors", "heroes"].includes(spec.key) ? countTo(spec.max ?? 1) : spec.choices;
  const nameOf = (choice: string): string => {
    const added = pack?.facts.adds.find(
      ({ group, id }) => group === `${spec.key}s` && themeKey(id) === choice,
    );
    return added
      ? wordsIn(added.name)
      : t.named(`option.${spec.key}.${choice}`).replace(`option.${spec.key}.`, "");
  };
  return (
    <label class="field" for={spec.key}>
      <span>{t.named(`option.${spec.key}`)}</span>
      {choices ? (
        <select id={spec.key} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {nameOf(choice)}
            </option>
          ))}
        </select>
      ) : (
        <input
          id={spec.key}
          value={value}
          inputMode="numeric"
          placeholder={shell("lobby.random")}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </label>
  );
}

export function NewRun({ play, pack }: Pick<LibraryProps, "play" | "pack">): JSX.Element {
  const [specs, setSpecs] = useState<OptionSpec[]>([]);
  const [params, setParams] = useState<Params>({});
  useEffect(() => {
    Promise.resolve(pack?.facts.options ?? api.options("dungeon")).then((all) => {
      setSpecs(all.filter(({ key }) => key !== "run"));
      setParams(Object.fromEntries(all.map((spec) => [spec.key, spec.default])));
    }, toastError);
  }, [pack]);

  const isClassic = params.ruleset === "classic";
  const chosen = isClassic ? { ...params, heroes: "1" } : params;
  const start = (options: Params): void => play({ start: true, options: { ...options, run: "new" } });
  const exportFloor = (floor: string): void => {
    const seeded = { ...params, seed: params.seed?.trim() || String(Math.floor(Math.random() * 1e6)) };
    setParams(seeded);
    download({ ...seeded, floor });
  };
  return (
    <section class="panel stack">
      <h2>{t("run.new")}</h2>
      <div class="params">
        {specs
          .filter(({ key }) => !(isClassic && modernOnly.includes(key)))
          .map((spec) => (
            <Option
              key={spec.key}
              spec={spec}
              pack={pack}
              value={params[spec.key] ?? ""}
              onChange={(value) => setParams({ ...params, [spec.key]: value })}
            />
          ))}
      </div>
      {Number(chosen.heroes) > 1 && <p class="soft small">{words("run.party")}</p>}
      <div class="choices">
        <button type="button" class="button" onClick={() => start(chosen)}>
          {t("run.start")}
        </button>
        {!isClassic && (
          <button type="button" class="button" onClick={() => start({ ...chosen, floors: fullDescent })}>
            {words("run.descent")}
          </button>
        )}
        <button type="button" class="button" onClick={() => start({ seed: dailySeed() })}>
          {t("run.daily")}
        </button>
      </div>
      {!pack && (
        <p class="exports soft small">
          {t("run.export")}
          {countTo(Number(params.floors ?? 0)).map((floor) => (
            <button key={floor} type="button" onClick={() => exportFloor(floor)}>
              {t("run.floor", { floor })}
            </button>
          ))}
        </p>
      )}
    </section>
  );
}
