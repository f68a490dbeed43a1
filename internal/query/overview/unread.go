package overview

// This file serves a map of so many files that only a sample has been read. A much used name is in any sample, and the
// index says which files declare it. So those few are read as well.

import (
	"cmp"
	"maps"
	"slices"

	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/storage"
)

// unread is the product's files on the map that have not been read, by their versions.
type unread map[num.Version][]*origin

// newUnread takes each such file to be like those of its language that have been read.
func newUnread(onMap, read []*origin) unread {
	isCode, hasFacts := map[string]bool{}, map[string]bool{}
	for _, in := range read {
		isCode[in.Language] = isCode[in.Language] || in.isCode
		hasFacts[in.Language] = hasFacts[in.Language] || in.hasFacts
	}
	files := unread{}
	for _, in := range onMap {
		if !in.isRead && in.role == source.Code {
			in.isCode, in.hasFacts, in.standsFor = isCode[in.Language], hasFacts[in.Language], 0
			files[in.Version] = append(files[in.Version], in)
		}
	}
	return files
}

// mostWanted returns the files that seem to declare the n most used things, and some that may be entries.
func (u unread) mostWanted(view storage.View, c *catalog, n int) []*origin {
	if len(u) == 0 {
		return nil
	}
	weights := map[*origin]float64{}
	for _, same := range c.mostUsed(n) {
		trial := namesakes{uses: same.uses}
		for _, known := range same.declarations {
			trial.declarations = append(trial.declarations, new(*known))
		}
		for _, in := range u.declaring(view, same.name) {
			trial.declarations = append(trial.declarations, &declaration{in: in, name: same.name})
		}
		trial.count()
		for _, guessed := range trial.declarations[len(same.declarations):] {
			weights[guessed.in] = max(weights[guessed.in], guessed.weight)
		}
	}
	wanted := slices.SortedFunc(maps.Keys(weights), func(a, b *origin) int {
		return cmp.Or(cmp.Compare(weights[b], weights[a]), cmp.Compare(a.Path, b.Path))
	})
	wanted = wanted[:min(len(wanted), n)]
	isWanted := func(in *origin) bool { return slices.Contains(wanted, in) }
	byDepth := func(a, b *origin) int { return cmp.Or(a.depth()-b.depth(), cmp.Compare(a.Path, b.Path)) }
	mostOfEachName := n / 10
	for _, name := range entryNames() {
		files := slices.DeleteFunc(u.declaring(view, name), isWanted)
		slices.SortFunc(files, byDepth)
		wanted = append(wanted, files[:min(len(files), mostOfEachName)]...)
	}
	return wanted
}

func (u unread) declaring(view storage.View, name string) []*origin {
	var files []*origin
	for _, version := range view.VersionsDeclaring(name) {
		files = append(files, u[version]...)
	}
	return files
}

// mostUsed returns the n names that most files take from other files. A method of an unknown type does not count.
func (c *catalog) mostUsed(n int) []*namesakes {
	users := make(map[*namesakes]int, len(c.inOrder))
	for _, same := range c.inOrder {
		for _, u := range same.uses {
			if u.form != valueMember && u.form != fileName {
				users[same]++
			}
		}
	}
	names := slices.SortedFunc(maps.Keys(users), func(a, b *namesakes) int {
		return cmp.Or(users[b]-users[a], cmp.Compare(a.name, b.name))
	})
	return names[:min(len(names), n)]
}
