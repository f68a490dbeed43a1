package main

// This file has what the commands that list code share: their flags, and the printing of lines by file and element.

import (
	"errors"

	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/code/excerpt"
	"github.com/vidx/vidx/internal/code/words"
)

// codeFlags say which files and elements a command is about.
type codeFlags struct {
	Path    []string `sep:"none" placeholder:"GLOB" predictor:"path" help:"Only in this file, folder or glob. Repeatable, like the next three."`
	Exclude []string `sep:"none" placeholder:"GLOB" predictor:"path" help:"Not in this file, folder or glob."`
	Lang    []string `placeholder:"LANG" help:"Only in this language, by name or extension."`
	Kind    []string `placeholder:"KIND" help:"Only this kind of element, such as function, method, class or section."`
	testFlags
}

// filterFlags say which code of which checkout a command is about.
type filterFlags struct {
	codeFlags
	Rev     string `placeholder:"REV" help:"Read this commit, with no checkout."`
	Changed string `placeholder:"BASE" help:"Only what was added or changed since the merge base with BASE."`
	NoSync  bool   `help:"Do not look for changes first."`
}

// testFlags choose between tests and other code.
type testFlags struct {
	NoTests   bool `xor:"tests" help:"Not in tests."`
	OnlyTests bool `xor:"tests" help:"Only in tests."`
}

// formatFlags choose another form of text than the usual one.
type formatFlags struct {
	Files   bool `xor:"format" short:"l" name:"files-with-matches" help:"Print only paths."`
	Vimgrep bool `xor:"format" help:"Print path:line:column:text, for editors and fzf."`
}

// listFlags are the flags of a command that lists all that it finds.
type listFlags struct {
	Limit *int `short:"n" placeholder:"N" help:"At most N results."`
	filterFlags
	formatFlags
}

// Validate is called by kong.
func (f *listFlags) Validate() error { return checkLimit(f.Limit) }

func checkLimit(limit *int) error {
	if limit != nil && *limit < 1 {
		return errors.New("-n must be 1 or more")
	}
	return nil
}

func (f *listFlags) options() indexing.ListOptions {
	options := indexing.ListOptions{
		Paths: f.Path, Excludes: f.Exclude, Languages: f.Lang, Kinds: f.Kind,
		NoTests: f.NoTests, OnlyTests: f.OnlyTests, Rev: f.Rev, Changed: f.Changed, NoSync: f.NoSync,
	}
	if f.Limit != nil {
		options.Limit = *f.Limit
	}
	return options
}

// endList follows a list of which so many results were printed. It says if there are more, gives the warnings, and
// returns errNothing if there is no result.
func (a *app) endList(shown int, standing indexing.Standing, format formatFlags) error {
	if shown != standing.Total {
		a.sayCutShort(formatNumber(shown)+" of "+formatNumber(standing.Total)+" shown; -n gives more", format)
	}
	a.warnAll(standing.Warnings)
	if standing.Total == 0 {
		return errNothing
	}
	return nil
}

// sayCutShort says what a list leaves out, after it has been printed.
func (a *app) sayCutShort(message string, format formatFlags) {
	switch {
	case a.JSON:
	case format.Files || format.Vimgrep: // A program reads these.
		a.warn("%s", message)
	default:
		a.out.Printf("\n%s\n", message)
	}
}

// listedLine is a line of code as a list prints it.
type listedLine struct {
	indexing.Line
	matches []words.Match // These parts of the text are coloured.
	remark  string        // It follows the text, as "possible" does for a reference.
	// before and after are the lines around it that are to be printed too.
	before, after []string
}

// lines prints lines of code in the format that the flags choose, and in the order given.
func (p printer) lines(lines []listedLine, format formatFlags) {
	switch {
	case format.Files:
		paths := make([]string, len(lines))
		for i, line := range lines {
			paths[i] = p.relativePath(line.Path)
		}
		p.distinctPaths(paths)
	case format.Vimgrep:
		for _, line := range lines {
			path := terminal.Path.Of(p.relativePath(line.Path))
			p.out.Printf("%s:%s:%d:", path, terminal.Number.Of(line.Line.Line), line.Column)
			p.lineText(line)
		}
	default:
		p.groupedLines(lines)
	}
}

// distinctPaths prints each path once.
func (p printer) distinctPaths(paths []string) {
	listed := map[string]bool{}
	for _, path := range paths {
		if !listed[path] {
			listed[path] = true
			p.out.Printf("%s\n", terminal.Path.Of(path))
		}
	}
}

// groupedLines prints a heading wherever the file or the element changes.
func (p printer) groupedLines(lines []listedLine) {
	var previous listedLine
	for i, line := range lines {
		isNewFile := line.Path != previous.Path
		if isNewFile {
			if i > 0 {
				p.out.Printf("\n")
			}
			p.out.Printf("%s\n", terminal.Path.Of(p.relativePath(line.Path)))
			previous = listedLine{}
		}
		// Lines outside any element need a heading only where they would seem to be in the element above.
		if line.Within != previous.Within && (line.Within.Name != "" || previous.Within.Name != "") {
			extent := terminal.Dim.Of(lineRange(line.Within).Text)
			p.out.Printf("  %s  %s\n", terminal.Bold.Of(answer.Label(line.Within)), extent)
		}
		p.contextLines(line.before, line.Line.Line-len(line.before))
		p.out.Printf("%6s  ", terminal.Number.Of(line.Line.Line))
		p.lineText(line)
		p.contextLines(line.after, line.Line.Line+1)
		previous = line
	}
}

// contextLines prints lines that did not match. As in grep, a dash follows their numbers.
func (p printer) contextLines(lines []string, first int) {
	for i, text := range lines {
		p.out.Printf("%6s- %s\n", terminal.Dim.Of(first+i), text)
	}
}

func (p printer) lineText(line listedLine) {
	p.highlighted(excerpt.Line{Text: line.Text, Matches: line.matches})
	if line.remark != "" {
		p.out.Printf("  %s", terminal.Dim.Of("("+line.remark+")"))
	}
	p.out.Printf("\n")
}

// skippedNotes says that an answer may lack what is in some files, unless there are none.
func skippedNotes(files int) []string {
	if files == 0 {
		return nil
	}
	return []string{counted(files, "skipped file") + ` not read; "vidx status --all" says which, and why`}
}
