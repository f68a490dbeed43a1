package main

// This file has the plans that the agents of the replay suite follow. Each is taken to know the function when a line of
// it comes up.

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// These bounds are like those of the tools that coding agents come with.
const (
	maxOutputBytes = 30_000
	maxLineColumns = "500"
	maxFileLines   = 2000
	windowLines    = 200
)

// withVidx searches for the message, and greps for its words if that fails. Then it calls show and references,
// makes the fix, and asks for its impact.
func (f fix) withVidx(ctx context.Context) (replayed, error) {
	client := sdk.NewClient(&sdk.Implementation{Name: "bench"}, nil)
	session, err := client.Connect(ctx, &sdk.CommandTransport{Command: f.tree.Command("vidx", "mcp")}, nil)
	if err != nil {
		return replayed{}, err
	}
	defer session.Close()
	agent := mcpAgent{session: session}

	var r replayed
	answer := agent.call(ctx, &r.find, "search", map[string]any{"query": f.message})
	if !strings.Contains(answer, fmt.Sprintf("%s:%d-", f.function.Path, f.function.StartLine)) {
		r.misses = 1
		// The other agent's words are tried, and it is charged for the same ones.
		tried, _, _ := f.ripgrepUntilFound()
		for _, word := range tried {
			arguments := map[string]any{"pattern": word, "fixed": true, "ignore_case": true, "limit": 200}
			agent.call(ctx, &r.find, "grep", arguments)
		}
	}
	place := fmt.Sprintf("%s:%d", f.function.Path, f.function.Line)
	agent.call(ctx, &r.read, "show", map[string]any{"target": place})
	agent.call(ctx, &r.follow, "references", map[string]any{"target": place, "relation": "callers", "limit": 200})
	if err := f.apply(); err != nil {
		return r, err
	}
	answer = agent.call(ctx, &r.verify, "history", map[string]any{"base": "HEAD", "impact": true})
	if strings.HasPrefix(answer, "broken") {
		r.alarms = 1
	}
	if slices.ContainsFunc(f.edited, func(file string) bool { return strings.Contains(answer, "\ntest "+file+":") }) {
		r.tested = 1
	}
	return r, agent.err
}

// mcpAgent calls tools, and keeps the first error.
type mcpAgent struct {
	session *sdk.ClientSession
	err     error
}

func (a *mcpAgent) call(ctx context.Context, charged *usage, tool string, arguments map[string]any) string {
	result, err := a.session.CallTool(ctx, &sdk.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		a.err = cmp.Or(a.err, err)
		return ""
	}
	text, isText := result.Content[0].(*sdk.TextContent)
	if !isText || result.IsError {
		a.err = cmp.Or(a.err, fmt.Errorf("%s failed: %v", tool, result.Content[0]))
		return ""
	}
	*charged = charged.plus(usage{1, len(text.Text)})
	return text.Text
}

// withRipgrep greps for the message's words, reads the function's file or a window of it, and greps for its name.
func (f fix) withRipgrep() (files, windows replayed, err error) {
	_, spent, found := f.ripgrepUntilFound()
	files.find = spent
	if !found {
		files.misses = 1
	}
	files.follow = usage{1, len(f.ripgrep("-w", f.function.Name))}
	data, err := os.ReadFile(filepath.Join(f.tree.Dir, f.function.Path))
	if err != nil {
		return files, windows, err
	}
	lines := strings.Split(string(data), "\n")
	windows = files

	// A file that is too long for one call is read from a little above the function.
	const linesAbove = 20
	above := max(f.function.StartLine-linesAbove, 1)
	from := 1
	if f.function.EndLine > maxFileLines {
		from = above
	}
	files.read = readLines(lines, from, maxFileLines)
	for from := above; from <= f.function.EndLine; from += windowLines {
		windows.read = windows.read.plus(readLines(lines, from, windowLines))
	}
	return files, windows, nil
}

// readLines is one call that gives some lines with their numbers.
func readLines(lines []string, from, count int) usage {
	read := usage{calls: 1}
	for number := from; number < from+count && number <= len(lines); number++ {
		read.bytes += len(fmt.Sprintf("%d:%s\n", number, lines[number-1]))
	}
	return read
}

// ripgrepUntilFound greps for one word of the message after another, until a line of the function comes up. It starts
// with the word that is rarest in the repository, which a real agent could only guess. If none of the first few helps,
// the agent is let off, as if it had found the function for nothing.
func (f fix) ripgrepUntilFound() (tried []string, spent usage, found bool) {
	const maxTries = 5
	outputs := map[string]string{}
	var words []string
	for _, word := range regexp.MustCompile(`[A-Za-z_]\w{3,}`).FindAllString(strings.ToLower(f.message), -1) {
		if _, isKnown := outputs[word]; !isKnown {
			outputs[word] = f.ripgrep("-i", word)
			words = append(words, word)
		}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return outputs[word] == "" })
	slices.SortStableFunc(words, func(a, b string) int { return len(outputs[a]) - len(outputs[b]) })
	for _, word := range words[:min(len(words), maxTries)] {
		tried, spent = append(tried, word), spent.plus(usage{1, len(outputs[word])})
		if f.isIn(outputs[word]) {
			return tried, spent, true
		}
	}
	return tried, spent, false
}

// ripgrep returns the matching lines as PATH:LINE:TEXT, cut as an agent's shell cuts them.
func (f fix) ripgrep(flag, text string) string {
	out := f.tree.Try("rg", "-nF", "--sort=path", "--max-columns="+maxLineColumns, flag, "--", text, ".").Stdout
	out = strings.ReplaceAll("\n"+out, "\n./", "\n")[1:]
	return out[:min(len(out), maxOutputBytes)]
}

// isIn reports whether the output of rg has a line of the function.
func (f fix) isIn(output string) bool {
	for line := range strings.Lines(output) {
		rest, isInFile := strings.CutPrefix(line, f.function.Path+":")
		digits, _, _ := strings.Cut(rest, ":")
		number, _ := strconv.Atoi(digits) // It is 0, and so in no function, if the line was cut.
		if isInFile && f.function.StartLine <= number && number <= f.function.EndLine {
			return true
		}
	}
	return false
}
