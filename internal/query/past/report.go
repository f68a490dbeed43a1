package past

// This file has the forms in which answers report the past.

import (
	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/tree/git"
	"github.com/vidx/vidx/internal/tree/source"
)

// Report returns a change as answers report it.
func (c Change) Report(withPatch bool) api.Change {
	reported := api.Change{Change: c.Kinds()}
	if c.Before != nil {
		reported.Before = new(c.Before.Place())
	}
	if c.After != nil {
		reported.After = new(c.After.Place())
	}
	if withPatch {
		reported.Patch = c.Patch()
	}
	return reported
}

// Definition returns the element as answers report it.
func (e Element) Definition() api.Definition {
	return api.Definition{Place: e.Place(), Line: e.Line, Text: e.Text}
}

// Place returns the place of the whole element.
func (e Element) Place() api.Place {
	span := chunk.Span{ID: e.ID, Start: e.Start, End: e.End, Kind: e.Kind, Name: e.Name, Symbol: e.Symbol}
	return query.PlaceAt(span, e.File.Path, e.File.Language)
}

// Short returns as much of a commit's id as a message gives.
func Short(commit string) string { return commit[:min(len(commit), 10)] }

// ShallowWarning is what the user is told when an answer has reached the commit at which a shallow clone ends.
func ShallowWarning(commit string) string {
	const advice = `"git fetch --unshallow" brings the rest`
	return "this shallow clone ends at " + Short(commit) + ", so what came before is missing; " + advice
}

// CommitOf returns a commit as answers report it.
func CommitOf(c git.Commit) api.Commit {
	c.Message = source.WithholdKeys(c.Message)
	return api.Commit{
		Commit: c.ID, Author: c.Author, Email: c.Email, Date: c.Date, Subject: c.Subject(), Body: c.Body(),
	}
}
