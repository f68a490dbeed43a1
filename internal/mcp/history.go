package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	Impact bool   `json:"impact,omitempty"`
	Offset int    `json:"offset,omitempty"`
	worktreeArg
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
			"impact": "add callers, tests, stale references",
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
	aboutBranch := in.Base != "" || in.Impact
	switch {
	case in.Target != "" && (aboutCommits || aboutBranch || in.Path != ""):
		return nil, errors.New("target goes with rev, patch and offset alone; write PATH:NAME for a name in one file")
	case in.Target != "" && in.Rev != "":
		return oldCode, nil
	case in.Target != "":
		return revisions, nil
	case aboutCommits && aboutBranch:
		return nil, errors.New("give either base and impact, or query, author and since")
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
		isLatest := i == len(trace.Revisions)-1
		hasNewPlace := r.Before == nil || r.Before.Path != r.Path || r.Before.Symbol != r.Symbol
		if isLatest || hasNewPlace {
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
	e := event{Commit: past.Short(cited.Commit), Change: formatLocation(old.Place) + " " + answer.Label(old.Place)}
	e.Text = code.String()
	notes := []string{truncateTo(answer.Fate(cited, asIs), maxSubjectBytes*2)}
	if next := old.StartLine + len(lines); next <= old.EndLine {
		notes = append(notes, fmt.Sprintf("the rest is target %s:%d-%d", old.Path, next, old.EndLine))
	}
	return page([]event{e}, 0, 1, slices.Concat(notes, namesakeNotes(cited), cited.Warnings)), nil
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
	options := indexing.DiffOptions{Paths: in.paths(), Patches: in.Patch, Impact: in.Impact}
	diff, err := ix.Diff(ctx, in.Base, options)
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
	if diff.Impact != nil {
		all = append(all, impactEvents(*diff.Impact)...)
	}
	tally := cmp.Or(answer.Tally(diff.Changes), "no element changed")
	summary := fmt.Sprintf("%s since %s (%s)", tally, diff.Base, past.Short(diff.From))
	notes := append([]string{summary}, diff.Warnings...)
	return page(after(all, in.Offset), in.Offset, len(all), notes), err
}

func impactEvents(impact indexing.Impact) []event {
	all := useEvents("is gone, and still used at", impact.Remaining)
	all = append(all, useEvents("is used at", impact.Callers)...)
	for _, file := range answer.TestsByFile(impact.Tests) {
		line := fmt.Sprintf("reached by tests in %s: %s", file.Path, answer.Few(file.Names, maxAlso))
		all = append(all, event{Change: truncateTo(line, maxBodyBytes)})
	}
	return all
}

func useEvents(verb string, uses []indexing.Reference) []event {
	const mostUses = 8
	var all []event
	for _, group := range answer.ByTarget(uses) {
		var places []string
		for _, use := range group {
			place := strings.TrimSpace(fmt.Sprintf("%s:%d %s", use.Path, use.Line.Line, use.Within.Symbol))
			if !use.Certain {
				place += " (possible)"
			}
			places = append(places, place)
		}
		line := fmt.Sprintf("%s %s %s", answer.Label(*group[0].Target), verb, answer.Few(places, mostUses))
		all = append(all, event{Change: truncateTo(line, maxBodyBytes)})
	}
	return all
}
