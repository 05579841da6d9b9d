import { t } from "./messages";

export function mapName({ id, title }: { id: string; title: string }): string {
  const key = `map.${id}`;
  return t.named(key) === key ? title || t("map.untitled") : t.named(key);
}
