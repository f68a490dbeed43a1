package element

// KeywordParser returns a parser for languages in which a keyword such as "fn" or "def" starts a function. It also
// serves for any file that tree-sitter gives up on.
func KeywordParser() *IndentParser {
	const (
		keyword        = `(?:class\s+)?(?:fun|func|def|fn|sub|proc|function)\s+`
		typeParameters = `(?:<.*?>\s*)?`
		owner          = `(?:(?P<owner>[\w.]+)(?:<.*?>)?\??[.:])?` // Examples are "List<T>?." and "Pool:".
		name           = `(?P<name>[\pL\w$]+|` + "`.*?`)"
	)
	return &IndentParser{Patterns: []Pattern{
		Declares(Function, modifiersPattern+keyword+typeParameters+owner+name),
		Declares(Function, modifiersPattern+`(?P<name>init|deinit|constructor)\??\s*[({]`),
		Declares(KindFromGroup, typePattern),
	}}
}

// modifiersPattern matches the indentation, annotations and modifiers before a declaration.
const modifiersPattern = `\s*(?:(?:@\w+(?:\(.*?\))?|` +
	`public|private|protected|internal|fileprivate|open|static|final|abstract|sealed|partial|` +
	`override|virtual|async|unsafe|extern|readonly|new|inline|suspend|data|inner|value|annotation|companion|` +
	`operator|infix|tailrec|implicit|lazy|case|mutating|convenience|required|ref|pub|export|local|` +
	`actual|expect|(?:private|protected)\[\w+\])\s+)*`

// typePattern matches the declaration of a type or a module, such as "public enum class Color".
const typePattern = modifiersPattern + `(?:(?:enum|fun|record)\s+)??` +
	`(?P<kind>class|interface|struct|enum|trait|object|record|protocol|extension|actor|namespace|module)` +
	`\s+(?:class\s+|struct\s+)?(?P<name>[\pL_][\pL\w.]*)`
