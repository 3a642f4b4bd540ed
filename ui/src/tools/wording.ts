import type { Action } from "../api/types";
import { urlOf } from "../markdown/links";
import { text } from "../text";

/** Characters that draw nothing, or reorder their neighbours. Tabs and line breaks show as they are. */
export const INVISIBLE = /(?![\t\n]|\r\n)([\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{DI}\u2800])/gu;

export function codeOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** For a name that a model or a stranger chose. Scripts and emoji need their joiners, so those stay. */
export function plainly(name: string): string {
  return name.replace(INVISIBLE, (it) => (/\u200c|\u200d|\ufe0f/.test(it) ? it : `[${codeOf(it)}]`));
}

export function siteOf(address: string): string {
  return urlOf(address, ["http:", "https:"])?.host.replace(/^www\./, "") ?? plainly(address);
}

export function subjectsOf(action: Action): [subject: string, connector: string] {
  switch (action.type) {
    case "search_web":
    case "find_tools":
      return [plainly(action.query), ""];
    case "read_page":
      return [siteOf(action.url), ""];
    case "use_connector":
      return [plainly(action.title ?? action.tool), action.connector];
    case "other":
      return [plainly(action.name), ""];
    default:
      return ["", ""];
  }
}

export function wordStep(action: Action, form: "done" | "tried"): string {
  const line: (subject: string, connector: string) => string = text.chat.tools.step[form][action.type];
  return line(...subjectsOf(action));
}

/** Only what reaches outside takes long enough to be told of. */
export function wordDoing(action: Action): string {
  const words = text.chat.tools.doing;
  const [subject, connector] = subjectsOf(action);
  if (action.type === "search_web") return words.searching(subject);
  return action.type === "read_page" ? words.reading(subject) : words.using(subject, connector);
}

/** "example.org/news". */
export function shortAddress(url: string): string {
  const path = urlOf(url, ["http:", "https:"])?.pathname ?? "";
  return siteOf(url) + path.replace(/\/$/, "");
}
