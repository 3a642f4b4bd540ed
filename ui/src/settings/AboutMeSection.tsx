import { Suggestions } from "../aboutMe/Suggestions";
import { text } from "../text";
import { TextSetting } from "./SavedFields";
import { useSettings } from "./useSettings";

const words = text.aboutMe;

export function AboutMeSection() {
  const { about_me } = useSettings().settings;
  return (
    <>
      <TextSetting
        path={["about_me"]}
        label={words.label}
        hint={words.hint}
        placeholder={words.example}
        rows={6}
        value={about_me}
      />
      <Suggestions />
    </>
  );
}
