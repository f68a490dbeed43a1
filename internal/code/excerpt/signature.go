package excerpt

import "strings"

// MaxSignatureLines is how many lines Signature needs at most.
const MaxSignatureLines = 20

// Signature returns the head of an element as one short line, given its lines from the one that has its name.
// It joins the lines of a list of parameters, and leaves out comments and the body.
func Signature(lines []string) string {
	var head strings.Builder
	open := 0 // This counts the parentheses that are not closed.
	for _, line := range lines {
		line, _, _ = strings.Cut(strings.TrimSpace(line), " // ")
		line, _, _ = strings.Cut(line, "  # ")
		line, _, _ = strings.Cut(line, "; /*")
		if open > 0 && (strings.HasPrefix(line, "//") || strings.HasPrefix(line, "#")) {
			continue
		}
		line, open = beforeBody(line, open)
		head.WriteString(line + " ")
		if open <= 0 {
			break
		}
	}
	joined := strings.Join(strings.Fields(head.String()), " ")
	joined = strings.NewReplacer("( ", "(", ", )", ")", " )", ")").Replace(joined)
	return Around(strings.TrimRight(joined, ` :;={[<\`), 0)
}

// beforeBody cuts a line at a brace that opens a body. It returns how many parentheses are then open, given how many
// were before the line.
func beforeBody(line string, open int) (head string, stillOpen int) {
	for i, c := range line {
		switch {
		case c == '(':
			open++
		case c == ')':
			open--
		case c == '{' && open == 0 && strings.HasSuffix(line[:i], " "):
			return line[:i], 0
		}
	}
	return line, open
}
