package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/query/past"
)

type historyInput struct {
	Target string `json:"target,omitempty"`
	Rev    string `json:"rev,omitempty"`
	Query  string `json:"query,omitempty"`
	Author string `json:"author,omitempty"`
	Since  string `json:"since,omitempty"`
	Base   string `json:"base,omitempty"`
	Path   string `json:"path,omitempty"`
	Patch  bool   `json:"patch,omitempty"`
	Offset int    `json:"offset,omitempty"`
	worktreeArg
}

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

func historyDoc() toolDoc {
	return toolDoc{
		name: "history",
		description: "Git by function. With target: the commits that changed it, through moves and renames; " +
			"add rev for its code then, and where it is now. With query: search commits. " +
			"With neither: what this branch changed.",
		arguments: fieldDocs{
			"target": "a name, PATH:LINE or an id",
			"base":   "compare with this, or A..B",
			"patch":  "add diffs and whole messages",
		},
	}
}

func history(ctx context.Context, ix *indexing.Index, in historyInput) (events, error) {
	ask, err := in.question()
	if err != nil {
		return events{}, err
	}
	in.Offset = max(in.Offset, 0)
	out, err := ask(ctx, ix, in)
	if hint := hintFor(err); hint != "" {
		return events{Results: []event{}, Notes: []string{hint}}, nil
	}
	return out, err
}

// question picks what is asked. It refuses the arguments that this would leave without effect.
func (in historyInput) question() (toolFunc[historyInput, events], error) {
	aboutCommits := in.Query != "" || in.Author != "" || in.Since != ""
	switch {
	case in.Target != "" && (aboutCommits || in.Base != "" || in.Path != ""):
		return nil, errors.New("target goes with rev, patch and offset alone; write PATH:NAME for a name in one file")
	case in.Target != "" && in.Rev != "":
		return oldCode, nil
	case in.Target != "":
		return revisions, nil
	case aboutCommits && in.Base != "":
		return nil, errors.New("give either base, or query, author and since")
	case aboutCommits:
		return foundCommits, nil
	case in.Rev != "":
		return nil, errors.New("rev needs a target or a query; for what that commit changed, give REV^..REV as base")
	default:
		return branchChanges, nil
	}
}

func (in historyInput) paths() []string { return nonEmpty(in.Path) }

func nonEmpty(text string) []string {
	if text == "" {
		return nil
	}
	return []string{text}
}

// revisions gives the latest first, since those matter most when there is no room for all.
func revisions(ctx context.Context, ix *indexing.Index, in historyInput) (events, error) {
	trace, err := ix.Trace(ctx, in.Target, indexing.TraceOptions{Patches: in.Patch})
	var all []event
	for i, r := range slices.Backward(trace.Revisions) {
		e := event{Commit: "uncommitted"}
		if r.ChangedBy != nil {
			e = commitEvent(*r.ChangedBy, in.Patch)
		}
		e.Change, e.Text = strings.Join(r.Change, ","), truncate(r.Patch)
		// The place is named only where it differs from that of the change before, and for the latest.
		if i == len(trace.Revisions)-1 || r.Before == nil || r.Before.Path != r.Path || r.Before.Symbol != r.Symbol {
			e.Change = describeChange(indexing.Change{Change: r.Change, Before: r.Before, After: &r.Place})
		}
		if r.Ignored {
			e.Change += " (ignored by blame)"
		}
		all = append(all, e)
	}
	return page(after(all, in.Offset), in.Offset, len(all), trace.Warnings), err
}

func oldCode(ctx context.Context, ix *indexing.Index, in historyInput) (events, error) {
	cited, err := ix.Show(ctx, in.Target, indexing.ShowOptions{Rev: in.Rev})
	if err != nil {
		return events{}, err
	}
	old := cited.Element
	lines := firstLines(old.Text, maxAnswerBytes/2)
	var code text
	code.code(old.StartLine, strings.Join(lines, "\n"))
	e := event{Commit: past.Short(cited.Commit), Change: formatLocation(old.Place) + " " + label(old.Place)}
	e.Text = code.String()
	notes := []string{truncateTo(answer.Fate(cited, asIs), maxSubjectBytes*2)}
	if next := old.StartLine + len(lines); next <= old.EndLine {
		notes = append(notes, fmt.Sprintf("the rest is target %s:%d-%d", old.Path, next, old.EndLine))
	}
	if len(cited.Others) > 0 {
		notes = append(notes, "others with this name: "+strings.Join(listLocations(cited.Others), ", "))
	}
	return page([]event{e}, 0, 1, append(notes, cited.Warnings...)), nil
}

func foundCommits(ctx context.Context, ix *indexing.Index, in historyInput) (events, error) {
	const commitsInPage, mostLines = 8, 3
	offset := min(in.Offset, maxElements)
	found, err := ix.Commits(ctx, in.Query, indexing.CommitOptions{
		Limit: offset + commitsInPage, Paths: in.paths(), Authors: nonEmpty(in.Author), Since: in.Since,
		Rev: in.Rev, Patches: in.Patch,
	})
	var hits []event
	for _, hit := range after(found.Results, offset) {
		e := commitEvent(hit.Commit, in.Patch)
		if lines := answer.MatchingLines(hit.Body, words.Query(in.Query), mostLines); len(lines) > 0 && !in.Patch {
			e.Message += "\n" + truncateTo(strings.Join(lines, "\n"), maxBodyBytes)
		}
		e.Change = truncateTo(describeFiles(hit), maxBodyBytes)
		var patches text
		for _, c := range hit.Changes {
			if c.Patch != "" {
				patches.line("%s\n%s", describeChange(c), strings.TrimSuffix(c.Patch, "\n"))
			}
		}
		e.Text = truncate(patches.String())
		hits = append(hits, e)
	}
	return page(hits, offset, min(found.Total, maxElements), found.Warnings), err
}

func describeFiles(hit indexing.CommitHit) string {
	const mostFiles, mostNames = 6, 5
	var files []string
	for _, changes := range answer.ByFile(hit.Changes) {
		files = append(files, fmt.Sprintf("%s (%s)", answer.Latest(changes[0]).Path, answer.Names(changes, mostNames)))
	}
	return answer.Few(append(files, hit.OtherFiles...), mostFiles)
}

func branchChanges(ctx context.Context, ix *indexing.Index, in historyInput) (events, error) {
	const mostNames = 8
	diff, err := ix.Diff(ctx, in.Base, indexing.DiffOptions{Paths: in.paths(), Patches: in.Patch})
	var all []event
	for _, group := range answer.Grouped(diff.Changes) {
		c := group[0]
		e := event{Change: describeChange(c), Text: truncate(c.Patch)}
		if len(group) > 1 {
			names := truncateTo(answer.Names(group, mostNames), maxBodyBytes)
			e.Change = fmt.Sprintf("moved from %s to %s: %s", c.Before.Path, c.After.Path, names)
		}
		all = append(all, e)
	}
	for _, file := range diff.Skipped {
		all = append(all, event{Change: fmt.Sprintf("differs, and is not read (%s): %s", file.Reason, file.Path)})
	}
	tally := cmp.Or(answer.Tally(diff.Changes), "no element changed")
	summary := fmt.Sprintf("%s since %s (%s)", tally, diff.Base, past.Short(diff.From))
	notes := append([]string{summary}, diff.Warnings...)
	return page(after(all, in.Offset), in.Offset, len(all), notes), err
}

func describeChange(c indexing.Change) string {
	place := answer.Latest(c)
	parts := []string{strings.Join(c.Change, ","), formatLocation(place), label(place), answer.Origin(c, asIs)}
	return truncateTo(strings.TrimSpace(strings.Join(parts, " ")), maxBodyBytes)
}

func asIs(path string) string { return path }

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
