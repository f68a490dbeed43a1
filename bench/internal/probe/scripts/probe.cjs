// Notes which test of Vitest runs a function.
const fs = require("fs");

/** @type {Set<string>} */
const noted = new Set();

/** @param {number} number */
function ran(number) {
  const test = Reflect.get(globalThis, "__vitest_worker__")?.current;
  if (test?.type !== "test") return;
  let titles = test.name;
  for (let suite = test.suite; suite; suite = suite.suite) titles = `${suite.name} ${titles}`;
  const note = `${number}\t${test.file.filepath}\t${titles.replace(/\s/g, " ")}\n`;
  if (!noted.has(note)) {
    noted.add(note);
    fs.appendFileSync(String(notes), note);
  }
}

const notes = process.env.PROBE_NOTES;
Reflect.set(globalThis, "vidxRan", ran);
