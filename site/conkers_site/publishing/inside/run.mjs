// Runs a Python script in Pyodide, in the current folder: node run.mjs PYODIDE LIBRARY SCRIPT

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [indexURL, stdLibURL, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL, stdLibURL });
pyodide.mountNodeFS("/conkers", process.cwd());
pyodide.FS.chdir("/conkers");
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
