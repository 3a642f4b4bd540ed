// Kept small, so that the engine reads the chat list while the words and the rest of the code are loading.

import "./styles/base.css";
import "./app/quitting";
import "./library/news";
import { someLanguage } from "./app/language";
import { readShelves } from "./sessions/shelves";
import { readSettings } from "./settings/useSettings";

/** Several screens of the list. `App` reads the rest once these are drawn. */
const FIRST_CHATS = 100;

const read = () => Promise.all([readSettings(), readShelves(FIRST_CHATS)]);
const firstRead = read();
// `launch` shows the failure, however early it comes.
firstRead.catch(() => {});
void import("./app/launch").then(({ launch }) => launch(firstRead, read));
void someLanguage();
