type Plural = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };
type Values = Record<string, string | number>;

export interface Catalogue<Key> {
  /** The message, with each `{name}` filled in. A plural message is chosen by `count`. */
  (key: Key, values?: Values): string;
  /** For a key that comes from the host or from data. One that has no message stands for itself. */
  named(key: string, values?: Values): string;
}

const plurals = new Intl.PluralRules(document.documentElement.lang);

export function catalogue<Key extends string>(messages: Record<Key, string | Plural>): Catalogue<Key> {
  const named = (key: string, values: Values = {}): string => {
    const message = Object.hasOwn(messages, key) ? messages[key as Key] : key;
    const text =
      typeof message === "string"
        ? message
        : (message[plurals.select(Number(values.count))] ?? message.other);
    return text.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name] ?? ""));
  };
  return Object.assign((key: Key, values?: Values) => named(key, values), { named });
}
