import type { Catalog } from "../../english";
import { app } from "./app";
import { chat } from "./chat";
import { failures } from "./failures";

export default { ...app, chat, failures } satisfies Catalog;
