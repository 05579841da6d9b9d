// Errors from the host, in the page's language. Each comes with its English, so only the translations are
// downloaded: `translations/errors.LANGUAGE.json`, here and in each game. See src/engine/error_json.hpp.

import { fillIn } from "./catalogue";
import { spoken } from "./language";
import { t } from "./messages";

interface ErrorMessage {
  code: string;
  args: Record<string, string | HostError>;
}

export interface HostError extends ErrorMessage {
  /** The place and the message, in English. */
  message: string;
  place?: ErrorMessage[];
}

/** Facts that list errors. Those that an earlier release stored have only the English. */
export type WithErrors<Key extends string> = Partial<Record<Key, string[]>> & {
  errors?: Partial<Record<Key, HostError[]>>;
};

/** Text stays as it is, unless it is the name of a kind of file. */
function argumentText(name: string, value: string | HostError): string {
  if (typeof value !== "string") return errorText(value);
  return (name === "kind" && spoken.value.errors[`kind.${value}`]) || value;
}

const argumentTexts = (args: ErrorMessage["args"]): Record<string, string> =>
  Object.fromEntries(Object.entries(args).map(([name, value]) => [name, argumentText(name, value)]));

export function errorText(error: HostError): string {
  const { errors, language } = spoken.value;
  if (!errors[error.code]) return error.message;
  const translate = ({ code, args }: ErrorMessage): string =>
    fillIn(errors[code] ?? code, argumentTexts(args));
  const place = error.place?.map(translate).join(language === "zh" ? "，" : ", ");
  return place ? `${place}: ${translate(error)}` : translate(error);
}

/** The page has its own wording for each reason why a request is refused. */
export const refusalText = ({ code, args }: ErrorMessage): string =>
  t.named(`error.${code}`, argumentTexts(args));

export const errorsIn = <Key extends string>(facts: WithErrors<Key>, key: Key): string[] =>
  facts.errors?.[key]?.map(errorText) ?? facts[key] ?? [];
