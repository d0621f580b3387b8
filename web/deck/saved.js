// Where a deck keeps what is typed into it: in this browser, apart from the study page's and the other deck's.

import { page } from "web/shared/page.js";
import { Store } from "web/shared/store.js";

const FORMAT = 1;

export const store = new Store(`lessonkit-deck ${JSON.stringify(page.lesson)} v${FORMAT} `);
