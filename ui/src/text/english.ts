// Every word that the window shows, in English. Each folder of `translations` has the same shape.

import { aboutMe } from "./aboutMe";
import { app } from "./app";
import { chat } from "./chat";
import { common, keys } from "./common";
import { connect } from "./connect";
import { connectors } from "./connectors";
import { exportLabels } from "./exportLabels";
import { failures } from "./failures/english";
import { leftOut } from "./leftOut";
import { library } from "./library";
import { meaning } from "./meaning";
import native from "./native.json";
import { projects } from "./projects";
import { search, sessions } from "./sessions";
import { settings } from "./settings";
import { transfer } from "./transfer";
import { web } from "./web";

const english = {
  rightToLeft: false,
  aboutMe,
  app,
  chat,
  common,
  connect,
  connectors,
  exportLabels,
  failures,
  keys,
  leftOut,
  library,
  meaning,
  native,
  projects,
  search,
  sessions,
  settings,
  transfer,
  web,
};

export default english;

/** The same keys and arguments, with any words. */
type Translated<Part> = Part extends string
  ? string
  : Part extends (...figures: infer Figures) => string
    ? (...figures: Figures) => string
    : Part extends boolean
      ? Part
      : { [Key in keyof Part]: Translated<Part[Key]> };

export type Catalog = Translated<typeof english>;
