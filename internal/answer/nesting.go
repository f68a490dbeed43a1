package answer

import "strings"

// Nesting follows the elements of a file in their order, to indent each under those that enclose it. It holds their
// symbols, outermost first. The symbol "Server" encloses "Server.Serve", and the heading "Usage" encloses
// "Usage > Flags".
type Nesting []string

// Enter takes the next element. It returns how many enclose it, and its symbol without the part that they already show.
func (n *Nesting) Enter(kind, name, symbol string) (short string, depth int) {
	short = symbol
	for depth = len(*n); depth > 0; depth-- {
		if rest, isInside := cutParent(symbol, (*n)[depth-1]); isInside {
			short = rest
			break
		}
	}
	*n = (*n)[:depth]
	if symbol != "" {
		*n = append(*n, scopeOf(kind, name, symbol))
	}
	return short, depth
}

func cutParent(symbol, parent string) (rest string, found bool) {
	if rest, found := strings.CutPrefix(symbol, parent+"."); found {
		return rest, true
	}
	return strings.CutPrefix(symbol, parent+" > ")
}

// scopeOf returns what the symbols of an element's members start with. Those of "Display for Pool" start with "Pool".
func scopeOf(kind, name, symbol string) string {
	before, _, hasTrait := strings.Cut(symbol, " for ")
	if kind != "impl" || !hasTrait {
		return symbol
	}
	modules := before[:strings.LastIndex(before, ".")+1]
	return modules + name
}
