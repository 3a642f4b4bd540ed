import { systemLanguage } from "../app/language";
import { reportFailure } from "../app/report";
import { Field } from "../controls/Field";
import { languages, text } from "../text";
import { compareNames } from "../text/format";
import { bestLanguage, ownName } from "../text/locale";
import { changeSetting, useSettings } from "./useSettings";

const words = text.settings.appearance;

export function LanguageField() {
  const { language } = useSettings().settings.appearance;
  const chosen = bestLanguage([language ?? ""], languages);
  const offered = languages.map((tag) => ({ tag, name: ownName(tag) }));
  offered.sort((a, b) => compareNames(a.name, b.name));
  const choose = (tag: string) => changeSetting(["appearance", "language"], tag || null).catch(reportFailure);
  return (
    <Field
      label={words.language}
      hint={words.languageHint}
      error={language && !chosen ? words.noSuchLanguage(language) : null}
    >
      {(control) => (
        <select {...control} value={chosen ?? ""} onChange={(event) => choose(event.target.value)}>
          <option value="">{words.systemLanguage(ownName(systemLanguage()))}</option>
          {offered.map(({ tag, name }) => (
            <option key={tag} value={tag} lang={tag}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
