// Loaded first on a page with a tool, so that Python starts while the rest of the page arrives.

import { start } from "./python.js";

start();
