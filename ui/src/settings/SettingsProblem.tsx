import { Problem } from "../controls/Problem";
import { text } from "../text";
import { word } from "../text/failures/wording";
import { useSettings } from "./useSettings";

export function SettingsProblem() {
  const { problem } = useSettings();
  return (
    problem && (
      <Problem
        tone="warning"
        failure={{ message: text.app.settingsProblem, detail: word(text.failures.settingsProblems, problem) }}
      />
    )
  );
}
