// Runs plain JavaScript's laps, off the page's own thread.

import { candidates, conkers, lap } from "./plain.js";

onmessage = ({ data: sheets }) =>
  postMessage({
    conkers: lap(conkers, sheets.conkers),
    candidates: lap(candidates, sheets.candidates),
  });
