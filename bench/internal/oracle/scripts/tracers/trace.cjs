// Records which line calls which function while Node runs. trace.go says how it is started and what it writes.
//
// Node has no hook for calls. So each named function of the repository's CommonJS modules gets a first statement that
// looks at the stack. No line moves by that. Calls that lead out of the repository are not seen.

const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const ts = require("typescript");

/** @typedef {{path: string, line: number, name: string}} Target */

/** @type {Target[]} */
const targets = [];
/** @type {Map<string, object>} */
const seen = new Map();

/**
 * Returns the texts to put into a function, each with its position.
 * @param {ts.ConciseBody} body
 * @param {string} call
 * @returns {[number, string][]}
 */
function insertionsFor(body, call) {
  if (!ts.isBlock(body)) {
    return [[body.getStart(), `(${call}, `], [body.end, ")"]];
  }
  // "use strict" has to stay first.
  const first = body.statements.find((s) => !ts.isExpressionStatement(s) || !ts.isStringLiteral(s.expression));
  return [[first?.getStart() ?? body.end - 1, `;${call};`]];
}

/**
 * @param {string} text
 * @param {string} filename
 * @returns {string}
 */
function instrument(text, filename) {
  const file = ts.createSourceFile(filename, text, ts.ScriptTarget.Latest, true);
  /** @type {[number, string][]} */
  const insertions = [];
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (ts.isFunctionLike(node) && "body" in node && node.body) {
      const name = ts.getNameOfDeclaration(node);
      // In "module.exports = () => {}", the function has no name.
      if (name && ts.isIdentifier(name) && name.text !== "exports") {
        const line = file.getLineAndCharacterOfPosition(name.getStart()).line + 1;
        const number = targets.push({ path: filename, line, name: name.text }) - 1;
        const receiver = ts.isArrowFunction(node) ? "null" : "this";
        insertions.push(...insertionsFor(node.body, `vidxTrace(${number}, ${receiver})`));
      }
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  insertions.sort((a, b) => b[0] - a[0]);
  return insertions.reduce((result, [at, added]) => result.slice(0, at) + added + result.slice(at), text);
}

/**
 * Returns the methods of a name along a receiver's prototypes. Each has its number in its source.
 * @param {unknown} receiver
 * @param {string} name
 * @returns {Target[]}
 */
function basesOf(receiver, name) {
  const bases = [];
  for (let owner = receiver; owner; owner = Object.getPrototypeOf(owner)) {
    const method = Object.getOwnPropertyDescriptor(owner, name)?.value;
    const number = typeof method === "function" && /vidxTrace\((\d+)/.exec(method.toString());
    if (number) {
      bases.push(targets[Number(number[1])]);
    }
  }
  return bases;
}

/**
 * @param {number} number
 * @param {unknown} receiver
 */
function vidxTrace(number, receiver) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (/** @type {Error} */ _, /** @type {unknown} */ frames) => frames });
  Error.stackTraceLimit = 2;
  /** @type {{stack: NodeJS.CallSite[]}} */
  const holder = { stack: [] };
  Error.captureStackTrace(holder, vidxTrace);
  const caller = holder.stack[1];
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });

  const [file, line, target] = [caller?.getFileName(), caller?.getLineNumber(), targets[number]];
  const key = `${file}:${line}:${number}`;
  if (!seen.has(key)) {
    seen.set(key, { path: file, calls: [{ line, name: target.name, target, bases: basesOf(receiver, target.name) }] });
  }
}

Object.defineProperty(globalThis, "vidxTrace", { value: vidxTrace });

const loader = /** @type {any} */ (Module.prototype); // Node's types leave out this hook.
const compile = loader._compile;
loader._compile = function (/** @type {string} */ text, /** @type {string} */ filename) {
  const isOwn = filename.startsWith(process.env.VIDX_TRACE_ROOT + path.sep) && !filename.includes("node_modules");
  return compile.call(this, isOwn ? instrument(text, filename) : text, filename);
};

process.on("exit", () => {
  const lines = [...seen.values()].map((file) => JSON.stringify(file));
  fs.writeFileSync(`${process.env.VIDX_TRACE_OUTPUT}/${process.pid}`, lines.join("\n"));
});
