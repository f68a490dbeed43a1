package main

// This file has what the commands that list code share: their flags, and what they say after a list.

import (
	"errors"

	"github.com/vidx/vidx/api"
)

// formatFlags choose another form of text than the usual one.
type formatFlags struct {
	Files   bool `xor:"format" short:"l" name:"files-with-matches" help:"Print only paths."`
	Vimgrep bool `xor:"format" help:"Print path:line:column:text, for editors and fzf."`
}

// isForPrograms reports whether the text is to have one result on each line, and no headings or remarks between them.
func (f formatFlags) isForPrograms() bool { return f.Files || f.Vimgrep }

// listFlags are the flags of a command that lists all that it finds.
type listFlags struct {
	Limit *int `short:"n" placeholder:"N" help:"At most N results."`
	api.Scope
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

// limitOf returns 0, which stands for the default, if -n was not given.
func limitOf(flag *int) int {
	if flag == nil {
		return 0
	}
	return *flag
}

func (f *listFlags) options() api.ListOptions {
	return api.ListOptions{Scope: f.Scope, Limit: limitOf(f.Limit)}
}

// endList follows a list of which so many results were printed. It says if there are more, gives the warnings, and
// returns errNothing if there is no result.
func (a *app) endList(shown int, standing api.Standing, format formatFlags) error {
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
	case format.isForPrograms():
		a.warn("%s", message)
	default:
		a.out.Printf("\n%s\n", message)
	}
}
