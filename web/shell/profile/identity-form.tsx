import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { api, profile } from "../../api/api";
import { t } from "../../text/messages";
import { Avatar, animalNames, animalOf, avatarWith, colourCount, colourOf } from "../../ui/avatar";
import { toastError } from "../../ui/toasts";

interface AvatarChoicesProps {
  label: string;
  choices: { avatar: number; name: string }[];
  chosen: number;
  onChoose(avatar: number): void;
}

function AvatarChoices({ label, choices, chosen, onChoose }: AvatarChoicesProps): JSX.Element {
  const group = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments avatar-choices">
        {choices.map(({ avatar, name }) => (
          <label key={name}>
            <input
              type="radio"
              name={group}
              aria-label={name}
              checked={avatar === chosen}
              onChange={() => onChoose(avatar)}
            />
            <span>
              <Avatar of={avatar} />
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** The profile's name and avatar. `action` is the text of the button that saves them. */
export function IdentityForm({ action, onSaved }: { action: string; onSaved(): void }): JSX.Element {
  const [name, setName] = useState(profile.peek()?.name ?? "");
  const [avatar, setAvatar] = useState(profile.peek()?.avatar ?? 0);
  const submit = (event: Event): void => {
    event.preventDefault();
    api.introduce(name, avatar).then(onSaved, toastError);
  };
  const animals = animalNames.map((animal, number) => ({
    avatar: avatarWith(number, colourOf(avatar)),
    name: t.named(`avatar.${animal}`),
  }));
  const colours = Array.from({ length: colourCount }, (_, number) => ({
    avatar: avatarWith(animalOf(avatar), number),
    name: t("avatar.colourNumber", { number: number + 1 }),
  }));
  return (
    <form class="stack" onSubmit={submit}>
      <label class="field">
        <span>{t("profile.label")}</span>
        <input
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      <AvatarChoices label={t("avatar")} choices={animals} chosen={avatar} onChoose={setAvatar} />
      <AvatarChoices label={t("avatar.colour")} choices={colours} chosen={avatar} onChoose={setAvatar} />
      <button type="submit" class="button primary">
        {action}
      </button>
    </form>
  );
}
