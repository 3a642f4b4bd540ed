// Every word that the window shows. A translation replaces the files of this folder.

import { aboutMe } from "./aboutMe";
import { app } from "./app";
import { chat } from "./chat";
import { common, keys } from "./common";
import { connect } from "./connect";
import { library } from "./library";
import { meaning } from "./meaning";
import native from "./native.json";
import { projects } from "./projects";
import { search, sessions } from "./sessions";
import { settings } from "./settings";
import { transfer } from "./transfer";

export const text = {
  aboutMe,
  app,
  chat,
  common,
  connect,
  keys,
  library,
  meaning,
  native,
  projects,
  search,
  sessions,
  settings,
  transfer,
};
