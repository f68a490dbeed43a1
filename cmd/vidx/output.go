package main

import (
	"os"
	"strings"

	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
)

// print writes the result as JSON if the user asked for that. Otherwise it calls printText.
func (a *app) print(result any, printText func()) error {
	if a.JSON {
		return a.out.JSON(result)
	}
	printText()
	return nil
}

// printLines prints a text line by line, because Printf would spell out the line ends in an argument.
func (a *app) printLines(text string) {
	for line := range strings.Lines(text) {
		a.out.Printf("%s\n", strings.TrimSuffix(line, "\n"))
	}
}

// announce prints a line at once, while the command goes on working. With --json the line goes to standard error, so
// that standard output holds only the JSON.
func (a *app) announce(format string, args ...any) {
	if a.JSON {
		a.warn(format, args...)
		return
	}
	a.out.Printf(format+"\n", args...)
	_ = a.out.Flush() // The writer keeps its error for the last flush.
}

// warn writes a line to standard error, after what has been printed so far.
func (a *app) warn(format string, args ...any) {
	_ = a.out.Flush() // The writer keeps its error for the last flush.
	a.progress.Clear()
	stderr := terminal.NewWriter(os.Stderr, "never")
	if a.pager.Hides(os.Stderr) {
		stderr = a.out
	}
	stderr.Printf("vidx: "+format+"\n", args...)
	_ = stderr.Flush() // There is nowhere else to report this error.
}

func (a *app) warnAll(warnings []string) {
	for _, warning := range warnings {
		a.warn("%s", warning)
	}
}
