import { attachmentErrors } from "./attachments";
import { connectorErrors, pasteProblems, unfitTools } from "./connectors";
import { causes } from "./engine";
import { brokenRules, importErrors, places, skippedThings, skipReasons } from "./imports";
import { localCauses, modelFlaws } from "./localModel";
import {
  addressFaults,
  keychainProblems,
  missingModels,
  modelsErrors,
  settingMistakes,
  settingsProblems,
} from "./models";
import { providerCauses } from "./providers";
import { storeErrors } from "./store";
import { webErrors } from "./web";

/** Also the tables that only other tables use, so that a translation is checked against each. */
export const failures = {
  causes,
  attachmentErrors,
  connectorErrors,
  pasteProblems,
  unfitTools,
  importErrors,
  places,
  skippedThings,
  brokenRules,
  skipReasons,
  modelFlaws,
  localCauses,
  addressFaults,
  settingMistakes,
  settingsProblems,
  missingModels,
  keychainProblems,
  modelsErrors,
  providerCauses,
  storeErrors,
  webErrors,
};
