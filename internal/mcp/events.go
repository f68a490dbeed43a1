package mcp

// This file has the answer of history.

import (
	"fmt"
	"strings"
	"time"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/query/past"
)

// events is the answer of history. One form serves all its questions, which keeps the schema short.
type events struct {
	Results []event  `json:"results"`
	Notes   []string `json:"notes,omitempty"`
}

// event is a commit, a change to an element, or both.
type event struct {
	Commit  string `json:"commit,omitempty"`
	Date    string `json:"date,omitempty"`
	Author  string `json:"author,omitempty"`
	Message string `json:"message,omitempty"`
	Change  string `json:"change,omitempty"`
	Text    string `json:"text,omitempty"`
}

func describeChange(c indexing.Change) string {
	place := answer.Latest(c)
	parts := []string{strings.Join(c.Change, ","), formatLocation(place), answer.Label(place), answer.Origin(c, asIs)}
	return truncateTo(strings.TrimSpace(strings.Join(parts, " ")), maxBodyBytes)
}

func commitEvent(c indexing.Commit, withBody bool) event {
	e := event{
		Commit: past.Short(c.Commit), Date: c.Date.Format(time.DateOnly),
		Author: truncateTo(c.Author, maxSubjectBytes), Message: truncateTo(c.Subject, maxSubjectBytes),
	}
	if withBody && c.Body != "" {
		e.Message += "\n" + truncateTo(c.Body, maxBodyBytes)
	}
	return e
}

func after[T any](items []T, offset int) []T { return items[min(offset, len(items)):] }

// page keeps as many events as there is room for, and says how to get the rest. They start at an offset among all.
func page(rest []event, offset, total int, notes []string) events {
	out := events{Results: []event{}, Notes: firstN(notes, maxListed)}
	size := 0
	for _, e := range rest {
		size += len(fmt.Sprintf("%#v", e)) // This is about as long as its JSON.
		if size > maxHistoryBytes && len(out.Results) > 0 {
			break
		}
		out.Results = append(out.Results, e)
	}
	if next := offset + len(out.Results); next < total {
		out.Notes = append(out.Notes, fmt.Sprintf("%d more: offset %d", total-next, next))
	}
	if len(out.Results) == 0 && len(out.Notes) == 0 {
		out.Notes = []string{"nothing was found"}
	}
	return out
}

func (all events) writeText(t *text) {
	for _, e := range all.Results {
		if e.Commit == "" {
			t.line("%s", e.Change)
		} else {
			e.writeCommit(t)
		}
		if e.Text != "" {
			t.line("%s", strings.TrimSuffix(e.Text, "\n"))
		}
	}
	t.notes(all.Notes)
}

// writeCommit marks the lines of a message, so that none can pass for a part of the answer. A plain edit is not named.
func (e event) writeCommit(t *text) {
	subject, body, _ := strings.Cut(e.Message, "\n")
	if e.Date == "" {
		t.line("%s", e.Commit)
	} else {
		t.line("%s %s %s: %s", e.Commit, e.Date, e.Author, subject)
	}
	for line := range strings.Lines(body) {
		t.line("  | %s", strings.TrimSpace(line))
	}
	if e.Change != "" && e.Change != past.Edited {
		t.line("  %s", e.Change)
	}
}
