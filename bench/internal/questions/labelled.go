package questions

// This file reads labelled queries in the format of MinishLab/semble's benchmark.

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/test/rig"
)

// LabelledRepo is a repository of that benchmark.
type LabelledRepo struct {
	Name string `json:"name"`
	// Root is the folder of it that is searched.
	Root      string     `json:"benchmark_root"`
	Questions []Question `json:"-"`
}

// label is a path, or an object with a path and lines.
type label Answer

func (l *label) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &l.Path)
	}
	return json.Unmarshal(data, (*Answer)(l))
}

// ReadLabelled reads a folder that has repos.json and queries/.
func ReadLabelled(folder string) ([]LabelledRepo, error) {
	var repos []LabelledRepo
	if err := rig.ReadJSON(filepath.Join(folder, "repos.json"), &repos); err != nil {
		return nil, err
	}
	for i, repo := range repos {
		var queries []struct {
			Query               string
			Relevant, Secondary []label
		}
		if err := rig.ReadJSON(filepath.Join(folder, "queries", repo.Name+".json"), &queries); err != nil {
			return nil, err
		}
		for _, query := range queries {
			q := Question{Text: query.Query}
			for _, l := range slices.Concat(query.Relevant, query.Secondary) {
				l.Path = strings.TrimPrefix(l.Path, repo.Root+"/")
				q.Answers = append(q.Answers, Answer(l))
			}
			repos[i].Questions = append(repos[i].Questions, q)
		}
	}
	return repos, nil
}
