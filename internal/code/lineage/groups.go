package lineage

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
)

// groupKey says which spans are compared: those with the same key. One whose key is zero is compared with none.
type groupKey[K comparable] func(*item) K

func byText(it *item) chunk.ID      { return it.ID }
func bySymbol(it *item) string      { return it.Symbol }
func byName(it *item) string        { return it.Name }
func byKindAndName(it *item) string { return byKind(it) + ":" + it.Name }

const function = "function"

// byKind takes a method for a function, because one often becomes the other.
func byKind(it *item) string {
	if it.Kind == "method" {
		return function
	}
	return it.Kind
}

// bySpelling takes a name for the same if only its case or its underscores differ, as when it is made public.
func bySpelling(it *item) string {
	if it.Name == "" {
		return ""
	}
	return byKind(it) + ":" + strings.ToLower(strings.ReplaceAll(it.Name, "_", ""))
}

// distinctive leaves short spans out.
func distinctive(key groupKey[string]) groupKey[string] {
	return only(func(it *item) bool { return it.Words >= distinctiveWords }, key)
}

// only leaves out the spans that fail a test.
func only(isWanted func(*item) bool, key groupKey[string]) groupKey[string] {
	return func(it *item) string {
		if !isWanted(it) {
			return ""
		}
		return key(it)
	}
}

// copiedNames returns the names of the items whose text is on both sides.
func copiedNames(among sides) map[string]bool {
	names := map[string]bool{}
	for _, group := range groups(among, byText) {
		if name := group.old[0].Name; name != "" {
			names[name] = true
		}
	}
	return names
}

// sharedNames returns the names that several symbols end in.
func sharedNames(among sides) map[string]bool {
	names := map[string]bool{}
	for _, group := range groups(among, byName) {
		for _, it := range slices.Concat(group.old, group.new) {
			names[it.Name] = names[it.Name] || it.Symbol != group.old[0].Symbol
		}
	}
	return names
}

type keyAndText struct {
	key  string
	text chunk.ID
}

// andText also asks for the same text.
func andText(key groupKey[string]) groupKey[keyAndText] {
	return func(it *item) keyAndText {
		if k := key(it); k != "" {
			return keyAndText{key: k, text: it.ID}
		}
		return keyAndText{}
	}
}

// groups divides items by key, in the order of the old ones. Each group has both old and new items.
func groups[K comparable](among sides, key groupKey[K]) []*sides {
	var all []*sides
	var none K
	byKey := map[K]*sides{}
	for _, it := range among.old {
		k := key(it)
		if k == none {
			continue
		}
		if byKey[k] == nil {
			byKey[k] = &sides{}
			all = append(all, byKey[k])
		}
		byKey[k].old = append(byKey[k].old, it)
	}
	for _, it := range among.new {
		if group := byKey[key(it)]; group != nil {
			group.new = append(group.new, it)
		}
	}
	return slices.DeleteFunc(all, func(group *sides) bool { return len(group.new) == 0 })
}
