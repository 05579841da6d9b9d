// The Rules' lists of towers, heroes, spells and enemies.

import type { ComponentChildren, JSX } from "preact";
import { branchName, kindAbout, kindName, t as kinds } from "../kinds/messages";
import { EnemyPicture, Picture, TowerPicture, UnitPicture } from "../pictures";
import type { Catalog } from "./catalog";
import { deviceNames } from "./editor/brushes";
import { t } from "./messages";

/** The sprite numbers of a tower's last plain level, and of its first branch. */
const art = { plain: 3, branch: 4 };

interface EntryProps {
  picture: JSX.Element;
  name: string;
  about: string;
  children?: ComponentChildren;
}

function Entry({ picture, name, about, children }: EntryProps): JSX.Element {
  return (
    <div class="entry">
      {picture}
      <div>
        <h3>{name}</h3>
        <p class="soft small">{about}</p>
        {children}
      </div>
    </div>
  );
}

function Power({ id }: { id: string }): JSX.Element {
  return (
    <Entry
      picture={<Picture name={`power-${id}`} />}
      name={kinds.named(`power.${id}`)}
      about={kinds.named(`power.about.${id}`)}
    />
  );
}

function Powers({ title, ids }: { title: string; ids: string[] }): JSX.Element {
  return (
    <>
      <h3>{title}</h3>
      <ul class="codex">
        {ids.map((id) => (
          <li key={id}>
            <Power id={id} />
          </li>
        ))}
      </ul>
    </>
  );
}

export function TowerList({ towers }: Catalog): JSX.Element {
  return (
    <ul class="codex">
      {towers.map(({ id, branches }) => (
        <li key={id}>
          <Entry
            picture={<TowerPicture id={id} art={art.plain} />}
            name={kindName(id)}
            about={kindAbout(id)}
          />
          {branches.map((branch, place) => (
            <Entry
              key={branch}
              picture={<TowerPicture id={id} art={art.branch + place} />}
              name={branchName(id, branch)}
              about={kinds.named(`branch.about.${branch}`)}
            />
          ))}
        </li>
      ))}
    </ul>
  );
}

export function HeroList({ heroes, spells }: Catalog): JSX.Element {
  return (
    <>
      <ul class="codex">
        {heroes.map((id) => (
          <li key={id}>
            <Entry picture={<UnitPicture id={id} />} name={kindName(id)} about={kindAbout(id)} />
            <Power id={id} />
          </li>
        ))}
      </ul>
      <Powers title={t("rules.spells")} ids={spells} />
      <Powers title={t("rules.devices")} ids={deviceNames} />
    </>
  );
}

export function EnemyList({ enemies }: Catalog): JSX.Element {
  return (
    <ul class="codex">
      {enemies.map(({ id, traits }) => (
        <li key={id}>
          <Entry picture={<EnemyPicture id={id} />} name={kindName(id)} about={kindAbout(id)}>
            {traits.map((trait) => (
              <p key={trait} class="small">
                <span class="chip">{kinds.named(`trait.${trait}`)}</span>{" "}
                {kinds.named(`trait.answer.${trait}`)}
              </p>
            ))}
          </Entry>
        </li>
      ))}
    </ul>
  );
}
