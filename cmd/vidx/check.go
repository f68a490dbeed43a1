package main

import (
	"context"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
)

type checkCmd struct {
	GitHub bool `name:"github" xor:"format" help:"Print annotations for GitHub Actions."`
	changeFlags
}

func (checkCmd) Help() string {
	return `It finds uses of what is gone or renamed, calls whose arguments no longer fit, and types that lack a ` +
		`method of their interface. It needs no build. Exit status 1 means that some problem is certain.

Example:

	vidx check HEAD
	vidx check --staged
	vidx check --github origin/main`
}

func (c *checkCmd) Run(ctx context.Context, a *app) error {
	found, p, err := withIndex(ctx, a, func(ix *indexing.Index) (api.Check, error) {
		return ix.Check(ctx, c.Base, c.options())
	})
	if err != nil {
		return err
	}
	isForPeople := !c.isForPrograms() && !c.GitHub
	err = a.print(found, func() {
		if c.GitHub {
			p.annotations(found.Problems)
		} else {
			p.problems(found.Problems, c.formatFlags)
		}
		if isForPeople && found.Total > 0 {
			tally := listCounts("", []count{{found.Certain, "certain"}, {found.Total - found.Certain, "possible"}})
			p.out.Printf("\n%s %s: %s\n", counted(found.Total, "problem"), answer.Ends(found.Ends), tally)
		}
	})
	if err != nil {
		return err
	}
	if found.Total == 0 && !a.JSON {
		a.warn("%s", answer.NoProblem(found.Examined, found.Ends))
	}
	a.warnAll(answer.Unread(found.Gaps, p.relativePath))
	_ = a.endList(len(found.Problems), found.Standing, c.formatFlags) // An empty list is no failure here.
	if found.Certain > 0 {
		return errNothing
	}
	return nil
}

func (p printer) problems(problems []api.Problem, format formatFlags) {
	if format.isForPrograms() {
		p.lines(problemLines(problems), format)
		return
	}
	for i, group := range answer.ByCause(problems) {
		if i > 0 {
			p.out.Printf("\n")
		}
		cause := p.relativePath(group[0].Cause.Path)
		if !group[0].Certain {
			cause += "  (possible)"
		}
		p.out.Printf("%s  %s\n", terminal.Bold.Of(group[0].Message), terminal.Dim.Of(cause))
		for _, problem := range group {
			p.out.Printf("  %s:%s  %s\n", p.styledPath(problem.Path), terminal.Number.Of(problem.Line.Line),
				strings.TrimSpace(problem.Text))
		}
	}
}

func problemLines(problems []api.Problem) []listedLine {
	lines := make([]listedLine, len(problems))
	for i, problem := range problems {
		lines[i] = listedLine{Line: problem.Line, remark: problem.Message}
		if !problem.Certain {
			lines[i].remark = "possible: " + problem.Message
		}
	}
	return lines
}

// annotations prints workflow commands. Their paths are from the root, as GitHub wants them.
func (p printer) annotations(problems []api.Problem) {
	inMessage := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	inProperty := strings.NewReplacer(":", "%3A", ",", "%2C")
	for _, problem := range problems {
		level := "warning"
		if problem.Certain {
			level = "error"
		}
		p.out.Printf("::%s file=%s,line=%d,col=%d,title=vidx check::%s\n", level,
			inProperty.Replace(inMessage.Replace(problem.Path)), problem.Line.Line, problem.Column,
			inMessage.Replace(problem.Message))
	}
}
