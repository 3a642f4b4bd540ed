import { Problem } from "../controls/Problem";
import { text } from "../text";
import { settingsProblems } from "../text/failures/models";
import { word } from "../text/failures/wording";
import { useSettings } from "./useSettings";

export function SettingsProblem() {
  const { problem } = useSettings();
  return (
    problem && (
      <Problem
        tone="warning"
        failure={{ message: text.app.settingsProblem, detail: word(settingsProblems, problem) }}
      />
    )
  );
}
