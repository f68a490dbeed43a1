package answer

import (
	"cmp"
	"slices"

	"github.com/vidx/vidx/api"
)

// ByTarget divides the references of an impact into those to each element.
func ByTarget(uses []api.Reference) [][]api.Reference {
	return Runs(uses, func(use api.Reference) api.Place { return *use.Target })
}

// TestFile is a file with the names of some of its tests.
type TestFile struct {
	Path  string
	Names []string
}

// TestsByFile divides the tests of an impact into those of each file.
func TestsByFile(tests []api.ReachingTest) []TestFile {
	var files []TestFile
	for _, run := range Runs(tests, func(test api.ReachingTest) string { return test.Path }) {
		file := TestFile{Path: run[0].Path}
		for _, test := range run {
			name := cmp.Or(test.Name, test.Kind)
			if !test.Certain {
				name += " (possible)"
			}
			file.Names = append(file.Names, name)
		}
		file.Names = slices.Compact(file.Names)
		files = append(files, file)
	}
	return files
}
