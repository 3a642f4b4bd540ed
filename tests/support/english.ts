// Unit tests have no launch, which is what gives `text` its words.

import { loadCatalog, putInUse } from "../../ui/src/text";

putInUse("en", await loadCatalog("en"), ["en-US"]);
