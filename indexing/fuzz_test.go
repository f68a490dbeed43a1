package indexing_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/indexing"
)

// FuzzQuestions puts any text in the place of one file of a project, and asks about it. This reaches the readers that
// run only when somebody asks: those of routes, templates, keys, and of settings such as tsconfig.json.
func FuzzQuestions(f *testing.F) {
	archives, err := filepath.Glob("../testdata/r*/*.txtar")
	if err != nil || len(archives) == 0 {
		f.Fatal("there are no projects:", err)
	}
	type file struct {
		project *project
		path    string
	}
	var files []file
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			f.Fatal(err)
		}
		p := &project{archive: archive, dir: f.TempDir()}
		f.Cleanup(p.close)
		for _, one := range archive.Files {
			f.Add(uint(len(files)), string(one.Data))
			files = append(files, file{p, one.Name})
		}
	}
	f.Fuzz(func(t *testing.T, number uint, text string) {
		chosen := files[number%uint(len(files))]
		askAbout(t, chosen.project.open(t).WithTexts(map[string]string{chosen.path: text}), chosen.path)
	})
}

// project is written and indexed when it is first needed.
type project struct {
	archive *txtar.Archive
	dir     string
	index   *indexing.Index
}

func (p *project) open(t *testing.T) *indexing.Index {
	t.Helper()
	if p.index != nil {
		return p.index
	}
	for _, file := range p.archive.Files {
		path := filepath.Join(p.dir, file.Name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		check(t, os.WriteFile(path, file.Data, 0o666))
	}
	first := open(t, p.dir)
	index, _, err := first.Refreshed(t.Context())
	check(t, errors.Join(err, first.Close()))
	p.index = index
	return index
}

func (p *project) close() {
	if p.index != nil {
		_ = p.index.Close() // It was only read.
	}
}

func askAbout(t *testing.T, index *indexing.Index, path string) {
	t.Helper()
	_, err := index.Routes(t.Context(), "", api.ListOptions{})
	check(t, err)
	// The text may make the file one that is skipped, which has no declarations.
	declarations, _ := index.Declarations(t.Context(), path)
	const mostAsked = 4
	for i := 0; i < len(declarations); i += 1 + len(declarations)/mostAsked {
		at := declarations[i]
		for _, relation := range []api.Relation{api.Refs, api.Callees, api.Impls} {
			target := fmt.Sprint(path, ":", at.Line)
			found, err := index.References(t.Context(), relation, target, api.ReferenceOptions{})
			if errors.Is(err, indexing.ErrDamaged) {
				t.Fatal(err)
			}
			for _, result := range found.Results {
				if result.Line.Line < 1 || result.Column < 1 || strings.Contains(result.Text, "\n") {
					t.Errorf("%s of line %d gives %+v", relation, at.Line, result.Line)
				}
			}
		}
	}
}
