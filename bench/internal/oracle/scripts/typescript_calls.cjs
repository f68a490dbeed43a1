// Lists the calls in a TypeScript project with their definitions, by the compiler.
//
// Usage, in the repository's root: typescript_calls.cjs TSCONFIG
//
// It prints a line of JSON for each file, in the shape of File in oracle.go.

const path = require("node:path");
const ts = require("typescript");

/** @typedef {{path: string, line: number, name: string}} Target */
/** @typedef {{resolved: boolean, target?: Target}} Outcome */

/**
 * Returns a file's path in the repository, or undefined if it is a dependency's.
 * @param {ts.SourceFile} file
 * @returns {string | undefined}
 */
function ownPath(file) {
  const relative = path.relative(".", file.fileName);
  return relative.startsWith("..") || relative.includes("node_modules") ? undefined : relative;
}

/**
 * @param {ts.Node} node
 * @returns {number}
 */
function lineOf(node) {
  return node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
}

/**
 * Tells whether a declaration is a function, a method, or a variable or property whose value is written as a function.
 * @param {ts.Declaration} node
 * @returns {boolean}
 */
function isFunction(node) {
  if (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node)) {
    const value = node.initializer;
    return value !== undefined && (ts.isArrowFunction(value) || ts.isFunctionExpression(value));
  }
  return ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || ts.isMethodSignature(node);
}

/**
 * @param {ts.Declaration} declaration
 * @returns {Target | undefined}
 */
function targetOf(declaration) {
  const file = ownPath(declaration.getSourceFile());
  const name = ts.getNameOfDeclaration(declaration);
  const isLocal = ts.findAncestor(declaration.parent, (node) => ts.isFunctionLike(node) || ts.isBlock(node));
  if (!file || !name || isLocal || !isFunction(declaration)) {
    return undefined;
  }
  return { path: file, line: lineOf(name), name: name.getText() };
}

/**
 * @param {ts.TypeChecker} checker
 * @param {ts.Node} name
 * @returns {Outcome}
 */
function resolve(checker, name) {
  let symbol = checker.getSymbolAtLocation(name);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) {
    symbol = checker.getAliasedSymbol(symbol);
  }
  const declarations = symbol?.declarations ?? [];
  // These only pass on a value from elsewhere, as in "const { f } = module" and "{ f }".
  const passesOn = declarations.some((d) => ts.isBindingElement(d) || ts.isShorthandPropertyAssignment(d));
  if (declarations.length === 0 || passesOn) {
    return { resolved: false };
  }
  const functions = declarations.filter((d) => targetOf(d));
  if (functions.length === 0) {
    return { resolved: true };
  }
  // The member of a union has a declaration in each of the types.
  if (declarations.some((d) => d.parent !== functions[0].parent && !ts.isTypeAliasDeclaration(d))) {
    return { resolved: false };
  }
  const implementation = functions.find((d) => "body" in d && d.body) ?? functions[0];
  return { resolved: true, target: targetOf(implementation) };
}

/**
 * Returns the name that a node calls, if it calls one.
 * @param {ts.Node} node
 * @returns {ts.MemberName | undefined}
 */
function calledName(node) {
  let called;
  if (ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isDecorator(node)) {
    called = node.expression;
  } else if (ts.isTaggedTemplateExpression(node)) {
    called = node.tag;
  } else if (ts.isJsxOpeningLikeElement(node)) {
    called = node.tagName;
  }
  while (called && (ts.isNonNullExpression(called) || ts.isParenthesizedExpression(called))) {
    called = called.expression;
  }
  if (called && ts.isPropertyAccessExpression(called)) {
    return called.name;
  }
  return called && ts.isIdentifier(called) ? called : undefined;
}

/**
 * @param {ts.TypeChecker} checker
 * @param {ts.SourceFile} file
 * @returns {object[]}
 */
function callsIn(checker, file) {
  /** @type {object[]} */
  const calls = [];
  /** @param {ts.Node} node */
  const visit = (node) => {
    const name = calledName(node);
    if (name) {
      // Whether a tag of JSX or a bare decorator is a call is a matter of taste, so they are not judged.
      const isImplicit = ts.isJsxOpeningLikeElement(node) || ts.isDecorator(node);
      const outcome = isImplicit ? { resolved: false } : resolve(checker, name);
      calls.push({ line: lineOf(name), name: name.text, ...outcome });
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return calls;
}

const config = ts.getParsedCommandLineOfConfigFile(path.resolve(process.argv[2]), undefined, {
  ...ts.sys,
  onUnRecoverableConfigFileDiagnostic: (problem) => console.error(problem.messageText),
});
if (!config) {
  process.exit(1);
}
const program = ts.createProgram(config.fileNames, config.options);
const checker = program.getTypeChecker();
for (const file of program.getSourceFiles()) {
  if (ownPath(file)) {
    console.log(JSON.stringify({ path: ownPath(file), calls: callsIn(checker, file) }));
  }
}
