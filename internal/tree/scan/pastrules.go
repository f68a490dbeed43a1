package scan

// This file says which files their own commits kept private. A history reads from hundreds of commits, which mostly
// have the same rule files. So those are found in git's trees, without a process for each commit, and a path is judged
// once for each different set of them.

import (
	"context"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/tree/git"
	"github.com/vidx/vidx/internal/tree/source"
)

type pastRules struct {
	gate    Gate
	objects objects
	folders map[string]map[string]string // This has the rule files and the folders of each tree, and of each commit.
	sets    map[string]*ruleSet
	setOf   map[pathInCommit]*ruleSet
}

type pathInCommit struct{ commit, path string }

// ruleSet is the rule files above some paths.
type ruleSet struct {
	files   []ruleFile
	ignorer *ignorer          // It is nil until the files have been read.
	reasons map[string]string // This says of each path that has been judged why it is private, if it is.
}

func newPastRules(gate Gate, objects objects) pastRules {
	return pastRules{
		gate: gate, objects: objects,
		folders: map[string]map[string]string{}, sets: map[string]*ruleSet{}, setOf: map[pathInCommit]*ruleSet{},
	}
}

// reasonToSkip takes an entry that has been judged.
func (p pastRules) reasonToSkip(e git.Entry) string {
	if e.Commit == "" {
		return ""
	}
	return p.setOf[pathInCommit{e.Commit, e.Path}].reasons[e.Path]
}

// judge calls fetch once, with the rule files that it is about to read.
func (p pastRules) judge(ctx context.Context, entries []git.Entry, fetch func(context.Context, []string) error) error {
	newPaths := map[*ruleSet][]string{}
	var blobs []string
	for _, e := range entries {
		if e.Commit == "" {
			continue
		}
		set, err := p.setAbove(pathInCommit{e.Commit, e.Path})
		if err != nil {
			return err
		}
		if _, isJudged := set.reasons[e.Path]; isJudged {
			continue
		}
		newPaths[set] = append(newPaths[set], e.Path)
		for _, file := range set.files {
			blobs = append(blobs, file.object)
		}
	}
	if err := fetch(ctx, blobs); err != nil {
		return err
	}
	for set, paths := range newPaths {
		if err := p.judgeBy(ctx, set, paths); err != nil {
			return err
		}
	}
	return nil
}

func (p pastRules) judgeBy(ctx context.Context, set *ruleSet, paths []string) error {
	if set.ignorer == nil {
		if err := readRuleFiles(p.objects, set.files); err != nil {
			return err
		}
		set.ignorer = new(newIgnorer(named(ignoreFile, set.files)))
	}
	attributeFiles := named(attributesFile, set.files)
	if !slices.ContainsFunc(attributeFiles, p.gate.mayEncrypt) {
		attributeFiles = nil // This spares starting git.
	}
	attributes, err := p.gate.commitAttributes(ctx, attributeFiles, paths)
	if err != nil {
		return err
	}
	for _, path := range paths {
		switch {
		case set.ignorer.ignores(path, false):
			set.reasons[path] = source.Excluded
		case p.gate.encrypts(attributes[path]["filter"]):
			set.reasons[path] = source.Encrypted
		default:
			set.reasons[path] = ""
		}
	}
	return nil
}

// setAbove goes down a commit's folders to a path, and collects the rule files on the way.
func (p pastRules) setAbove(at pathInCommit) (*ruleSet, error) {
	if set := p.setOf[at]; set != nil {
		return set, nil
	}
	var files []ruleFile
	var key, dir string
	folder, err := p.rootOf(at.commit)
	for step := range strings.SplitAfterSeq(at.path, "/") {
		for _, name := range []string{ignoreFile, attributesFile} {
			if object := folder[name]; object != "" {
				files = append(files, ruleFile{dir: dir, name: name, object: object})
				key += dir + name + "\x00" + object
			}
		}
		if dir += step; err == nil && dir != at.path {
			folder, err = p.folder(folder[step])
		}
	}
	if err != nil {
		return nil, err
	}
	if p.sets[key] == nil {
		p.sets[key] = &ruleSet{files: files, reasons: map[string]string{}}
	}
	p.setOf[at] = p.sets[key]
	return p.sets[key], nil
}

func (p pastRules) rootOf(commit string) (map[string]string, error) {
	if root, isRead := p.folders[commit]; isRead {
		return root, nil
	}
	tree, err := p.objects.Root(commit)
	if err != nil {
		return nil, err
	}
	root, err := p.folder(tree)
	if err == nil {
		p.folders[commit] = root
	}
	return root, err
}

func (p pastRules) folder(tree string) (map[string]string, error) {
	if folder, isRead := p.folders[tree]; isRead {
		return folder, nil
	}
	folder, err := p.objects.Folder(tree, isRuleFile)
	if err == nil {
		p.folders[tree] = folder
	}
	return folder, err
}
