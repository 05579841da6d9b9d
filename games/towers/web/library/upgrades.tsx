import type { JSX } from "preact";
import { Button } from "#web/ui/button";
import { Dialog } from "#web/ui/dialog";
import { IconButton } from "#web/ui/icon";
import { t as kinds } from "../kinds/messages";
import { Picture } from "../pictures";
import type { Catalog, Upgrade } from "./catalog";
import { t } from "./messages";
import type { Ranks } from "./ranks";

interface CardProps {
  upgrade: Upgrade;
  rank: number;
  starsLeft: number;
  onRank(rank: number): void;
}

function Card({ upgrade: { id, ranks }, rank, starsLeft, onRank }: CardProps): JSX.Element {
  const name = kinds.named(`upgrade.${id}`);
  const [held, next] = [ranks[rank - 1], ranks[rank]];
  return (
    <li class={held ? "upgrade held" : "upgrade"} aria-label={name}>
      <Picture name={`upgrade-${id}`} />
      <div>
        <h3>{name}</h3>
        <p class="soft small">
          {kinds.named(`upgrade.about.${id}`, { amount: (held ?? next)?.amount ?? 0 })}
        </p>
      </div>
      <div class="ranks">
        <IconButton
          icon="minus"
          label={t("upgrades.refund", { name })}
          disabled={!held}
          onClick={() => onRank(rank - 1)}
        />
        <span class="pips" role="img" aria-label={t("upgrades.rank", { rank, ranks: ranks.length })}>
          {ranks.map(({ amount }, place) => (
            <span key={place} class={place < rank ? "pip held" : "pip"}>
              {amount}%
            </span>
          ))}
        </span>
        <button
          type="button"
          class="button primary buy"
          aria-label={next && t("upgrades.buy", { name, count: next.stars })}
          disabled={!next || next.stars > starsLeft}
          onClick={() => onRank(rank + 1)}
        >
          {next ? (
            <>
              +<Picture name="star" />
              {next.stars}
            </>
          ) : (
            t("upgrades.top")
          )}
        </button>
      </div>
    </li>
  );
}

interface UpgradesProps {
  catalog: Catalog;
  ranks: Ranks;
  onClose(): void;
}

export function Upgrades({ catalog, ranks, onClose }: UpgradesProps): JSX.Element {
  const starsLeft = ranks.starsLeft(catalog);
  return (
    <Dialog title={t("upgrades")} wide onClose={onClose}>
      <div class="star-purse">
        <strong role="status">
          <Picture name="star" /> {t("upgrades.left", { left: starsLeft, earned: catalog.stars })}
        </strong>
        <Button icon="undo" disabled={starsLeft === catalog.stars} onClick={() => ranks.change({})}>
          {t("upgrades.reset")}
        </Button>
      </div>
      <div class="dialog-body">
        <p class="soft small">{t(catalog.stars === 0 ? "upgrades.noStars" : "upgrades.about")}</p>
        <ul class="upgrades">
          {catalog.upgrades.map((upgrade) => (
            <Card
              key={upgrade.id}
              upgrade={upgrade}
              rank={ranks.of(upgrade.id)}
              starsLeft={starsLeft}
              onRank={(rank) => ranks.change({ ...ranks.held.value, [upgrade.id]: rank })}
            />
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
