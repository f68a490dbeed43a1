package mcp

// This file writes the answers of history.

import (
	"fmt"
	"strings"
	"time"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/query/past"
)

// event is a commit, a change to an element, or both. One form serves all the questions of history.
type event struct {
	commit, date, author, message string
	change, text                  string
}

func eventOf(format string, args ...any) event { return event{change: fmt.Sprintf(format, args...)} }

func describeChange(c api.Change) string {
	place := answer.Latest(c)
	parts := []string{strings.Join(c.Change, ","), formatLocation(place), answer.Label(place), answer.Origin(c, asIs)}
	return truncateTo(strings.TrimSpace(strings.Join(parts, " ")), maxBodyBytes)
}

func commitEvent(c api.Commit, withBody bool) event {
	e := event{
		commit: past.Short(c.Commit), date: c.Date.Format(time.DateOnly),
		author: truncateTo(c.Author, maxSubjectBytes), message: truncateTo(c.Subject, maxSubjectBytes),
	}
	if withBody && c.Body != "" {
		e.message += "\n" + truncateTo(c.Body, maxBodyBytes)
	}
	return e
}

func after[T any](items []T, offset int) []T { return items[min(offset, len(items)):] }

// page writes as many events as there is room for, and says how to get the rest. They start at an offset among all.
func (r *reply) page(rest []event, offset, total int, notes []string) {
	next := offset
	for _, e := range rest {
		if !r.addIfRoom(func(part *reply) { part.event(e) }) {
			break
		}
		next++
	}
	r.notes(notes)
	if next < total {
		r.note("%d more: offset %d", total-next, next)
	}
	if r.Len() == 0 {
		r.note("nothing was found")
	}
}

func (r *reply) event(e event) {
	if e.commit == "" {
		r.line("%s", e.change)
	} else {
		r.commit(e)
	}
	if e.text != "" {
		r.line("%s", strings.TrimSuffix(e.text, "\n"))
	}
}

// commit marks the lines of a message, so that none can pass for a part of the answer. A plain edit is not named.
func (r *reply) commit(e event) {
	subject, body, _ := strings.Cut(e.message, "\n")
	if e.date == "" {
		r.line("%s", e.commit)
	} else {
		r.line("%s %s %s: %s", e.commit, e.date, e.author, subject)
	}
	for line := range strings.Lines(body) {
		r.line("  | %s", strings.TrimSpace(line))
	}
	if e.change != "" && e.change != api.Edited {
		r.line("  %s", e.change)
	}
}
