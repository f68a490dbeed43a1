// Lists the calls in a TypeScript project with their definitions, by the compiler.
//
// Usage, in the repository's root: typescript_calls.cjs TSCONFIG [uses]
//
// It prints a line of JSON for each file, in the shape of File in oracle.go. With "uses", it lists the references to
// types and fields in place of the calls.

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

/**
 * Tells whether a declaration is a named type outside any function, or a field of one.
 * @param {ts.Node} node
 * @returns {boolean}
 */
function isTypeOrField(node) {
  if (ts.isPropertySignature(node) || ts.isPropertyDeclaration(node) || ts.isEnumMember(node)) {
    const isPartOfType = (/** @type {ts.Node} */ n) =>
      ts.isTypeLiteralNode(n) || ts.isUnionTypeNode(n) || ts.isIntersectionTypeNode(n) || ts.isParenthesizedTypeNode(n);
    const owner = ts.findAncestor(node.parent, (n) => !isPartOfType(n));
    return owner !== undefined && !ts.isPropertySignature(owner) && isTypeOrField(owner);
  }
  const kinds = [ts.isInterfaceDeclaration, ts.isTypeAliasDeclaration, ts.isClassDeclaration, ts.isEnumDeclaration];
  return kinds.some((is) => is(node)) && ts.isSourceFile(node.parent);
}

/**
 * Returns the symbols that a name refers to. A key of a literal, a pattern or a tag also refers to a type's field.
 * @param {ts.TypeChecker} checker
 * @param {ts.MemberName} name
 * @returns {(ts.Symbol | undefined)[]}
 */
function symbolsOf(checker, name) {
  const { parent } = name;
  const symbol = checker.getSymbolAtLocation(name);
  let owner;
  if (ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === name && !parent.dotDotDotToken) {
    owner = checker.getTypeAtLocation(parent.parent);
  } else if (ts.isObjectLiteralElement(parent) || ts.isJsxAttribute(parent)) {
    owner = parent.name === name ? checker.getContextualType(/** @type {ts.Expression} */ (parent.parent)) : undefined;
  }
  const fields = (owner?.isUnion() ? owner.types : [owner]).map((type) => type?.getProperty(name.text));
  return [symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol, ...fields];
}

/**
 * @param {ts.TypeChecker} checker
 * @param {ts.MemberName} name
 * @returns {Outcome}
 */
function resolveUse(checker, name) {
  const declarations = symbolsOf(checker, name).flatMap((symbol) => symbol?.declarations ?? []);
  const found = [...new Set(declarations.filter(isTypeOrField))];
  if (found.length !== 1) {
    // It may be any of a union's fields, or a variable that passes one on, as after "const { f } = props".
    return { resolved: found.length === 0 && declarations.length > 0 && !declarations.some(ts.isBindingElement) };
  }
  const [path, declared] = [ownPath(found[0].getSourceFile()), ts.getNameOfDeclaration(found[0])];
  if (!path || !declared || declared === name) {
    return { resolved: true };
  }
  return { resolved: true, target: { path, line: lineOf(declared), name: declared.getText() } };
}

/**
 * @param {ts.TypeChecker} checker
 * @param {ts.SourceFile} file
 * @returns {object[]}
 */
function usesIn(checker, file) {
  /** @type {object[]} */
  const uses = [];
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (ts.isMemberName(node)) {
      uses.push({ line: lineOf(node), name: node.text, ...resolveUse(checker, node) });
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return uses;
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
const find = process.argv[3] === "uses" ? usesIn : callsIn;
for (const file of program.getSourceFiles()) {
  if (ownPath(file)) {
    console.log(JSON.stringify({ path: ownPath(file), calls: find(checker, file) }));
  }
}
