package scan

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// rules say which of the files that git lists count, and what their stamps depend on apart from the files.
type rules struct {
	isCommit bool     // The files are those of a commit.
	included []string // This is the scope that vidx.include sets.
	// A commit has ignore files of its own, and is subject to today's as well. Either kind can leave a file out.
	diskIgnorer, commitIgnorer ignorer

	// These are the .gitattributes files in the working tree and, if one is scanned, in the commit.
	diskAttributes, commitAttributes []ruleFile

	settingsHash int64
	// attributeHashes has a hash of those files, by their folder with a final slash.
	attributeHashes map[string]int64
	// hash covers the settings and all rule files in the working tree.
	hash int64
}

// newRules takes the rule files that apply to some entries: those in the working tree, and those in their commit.
func newRules(w *workspace.Workspace, onDisk, inCommit []ruleFile) *rules {
	found := &rules{
		included:         outermost(w.Settings.Include),
		diskIgnorer:      newIgnorer(named(ignoreFile, onDisk)),
		commitIgnorer:    newIgnorer(named(ignoreFile, inCommit)),
		diskAttributes:   named(attributesFile, onDisk),
		commitAttributes: named(attributesFile, inCommit),
		settingsHash:     hashSettings(w),
		attributeHashes:  map[string]int64{},
	}
	for _, file := range slices.Concat(found.diskAttributes, found.commitAttributes) {
		found.attributeHashes[file.dir] += int64(chunk.IDOf(file.dir + file.text))
	}
	found.hash = found.settingsHash
	for _, file := range onDisk {
		found.hash += int64(chunk.IDOf(file.path() + "\x00" + file.text))
	}
	return found
}

func newIgnorer(files []ruleFile) ignorer {
	var g ignorer
	for _, file := range files {
		g.add(file.dir, file.text)
	}
	return g
}

// hashSettings hashes what decides about every file alike.
func hashSettings(w *workspace.Workspace) int64 {
	text := fmt.Sprint(
		chunk.Version, source.Version, w.Settings.MaxFileSize, w.Settings.IncludeGenerated, w.Settings.NotSecret,
		encryptingFilters(w),
	)
	attributeFiles := []string{w.UserAttributes}
	if w.Repo != nil {
		attributeFiles = append(attributeFiles, filepath.Join(w.Repo.CommonDir, "info", "attributes"))
	}
	for _, file := range attributeFiles {
		attributes, _ := os.ReadFile(file) // It is seldom there.
		text += string(attributes)
	}
	return int64(chunk.IDOf(text))
}

// encryptingFilters returns the sorted names of the filters in git's configuration that encrypt.
func encryptingFilters(w *workspace.Workspace) []string {
	var names []string
	for name, commands := range w.Filters {
		if source.FilterEncrypts(name, commands) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (r *rules) includes(file string) bool {
	return within(file, r.included) && !r.diskIgnorer.ignores(file, false) && !r.commitIgnorer.ignores(file, false)
}

// hashFor returns a hash of the rules that apply to a file: the settings, and the attributes of each folder above it.
func (r *rules) hashFor(file string) int64 {
	if len(r.attributeHashes) == 0 {
		return r.settingsHash
	}
	hash := r.settingsHash + r.attributeHashes[""]
	for i := range len(file) {
		if file[i] == '/' {
			hash += r.attributeHashes[file[:i+1]]
		}
	}
	return hash
}
