package main

import (
	"fmt"
	"time"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
)

func (a *app) showProgress(p api.Progress) {
	text, share := describeProgress(p)
	a.progress.Set(text, share)
}

// describeProgress says what a sync is doing, and which share of that stage is done.
func describeProgress(p api.Progress) (text string, share float64) {
	switch p.Stage {
	case "wait":
		return "waiting for another sync to finish its batch", terminal.NoBar
	case "maintain":
		return "building the graph and merging keywords", terminal.NoBar
	case "download":
		text = fmt.Sprintf("downloading the model: %s of %s", formatSize(int64(p.Done)), formatSize(int64(p.Total)))
	default:
		current := min(p.Done+1, p.Total)
		text = fmt.Sprintf("%s %s of %s", stageActivity(p.Stage), formatNumber(current), formatNumber(p.Total))
	}
	if p.SecondsLeft >= 1 {
		text += fmt.Sprintf(", %s left", time.Duration(p.SecondsLeft)*time.Second)
	}
	return text, float64(p.Done) / float64(max(p.Total, 1))
}

// stageActivity names what a stage does to each of the things that it counts.
func stageActivity(stage string) string {
	activities := map[string]string{
		"read":      "reading file",
		"commits":   "reading commit",
		"fetch":     "asking the shared index for chunk",
		"embed":     "embedding chunk",
		"describe":  "describing element",
		"summarize": "summarizing file",
	}
	return activities[stage]
}
