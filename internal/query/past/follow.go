package past

// This file finds one element in another tree, earlier or later. Most commits to a file leave any one element alone, so
// it tries the cheapest way first: the same lines, the same first line, the same declaration, the matcher on the one
// file, and only then the other files that differ between the trees.

import (
	"context"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/lineage"
	"github.com/vidx/vidx/internal/code/outline"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/tree/git"
)

// Follow returns what an element of one tree is in another, or nil. The file is what the other has at the same path.
//
// It may correct the symbol of the given element: while an element stays in its place its file is not parsed, so
// nothing may notice when the type around it is renamed.
func (r *Reader) Follow(ctx context.Context, e *Element, ownTree, otherTree string, file *File) (*Element, error) {
	found, err := r.FollowInFile(ctx, e, file)
	if found != nil || err != nil {
		return found, err
	}
	return r.FollowElsewhere(ctx, e, ownTree, otherTree, file)
}

// FollowInto is Follow for a caller that has not read the file.
func (r *Reader) FollowInto(ctx context.Context, e *Element, ownTree, otherTree string) (*Element, error) {
	file, err := r.FileAt(ctx, otherTree, e.File.Path)
	if err != nil {
		return nil, err
	}
	return r.Follow(ctx, e, ownTree, otherTree, file)
}

// FollowElsewhere is the rest of Follow, after FollowInFile has found nothing.
func (r *Reader) FollowElsewhere(
	ctx context.Context, e *Element, ownTree, otherTree string, file *File,
) (found *Element, err error) {
	changes, err := r.changesBetween(ctx, otherTree, ownTree)
	if err != nil {
		return nil, err
	}
	if file.Gone {
		if file, err = r.otherName(ctx, e.File, changes); err != nil {
			return nil, err
		}
		if found, err = r.FollowInFile(ctx, e, file); found != nil || err != nil {
			return found, err
		}
	}
	if e.Kind == element.WholeFile {
		return found, nil
	}
	pairs, err := r.likelyFiles(ctx, e, changes, file.Path)
	if err != nil || len(pairs) == 0 {
		return nil, err
	}
	return r.partnerAmong(ctx, e, append(pairs, Pair{Old: file, New: e.File}))
}

// changesBetween puts the tree other on the old side, also if it is the working tree.
func (r *Reader) changesBetween(ctx context.Context, other, own string) ([]git.Change, error) {
	if other != git.WorkingTree {
		return r.Repo.Changes(ctx, other, own)
	}
	changes, err := r.Repo.Changes(ctx, own, other)
	for i := range changes {
		changes[i].Old[0], changes[i].New = changes[i].New, changes[i].Old[0]
	}
	return changes, err
}

// FollowInFile is Follow without a look at any other file.
func (r *Reader) FollowInFile(ctx context.Context, e *Element, file *File) (found *Element, err error) {
	if !file.Indexed {
		return found, nil
	}
	if e.Kind == element.WholeFile {
		return file.whole(), nil
	}
	file.takeAfter(e.File)
	if file.Text == e.File.Text {
		return &Element{Element: e.Element, File: file}, nil
	}
	if same, ok := inSamePlace(ctx, e, file); ok {
		return &Element{Element: same, File: file}, ctx.Err()
	}
	if found = r.sameDeclaration(ctx, e, file); found != nil {
		return found, ctx.Err()
	}
	return r.partnerAmong(ctx, e, []Pair{{Old: file, New: e.File}})
}

// inSamePlace finds an element between the same lines, without parsing the file.
func inSamePlace(ctx context.Context, e *Element, file *File) (found outline.Element, ok bool) {
	for _, owner := range words.All(e.Owner()) {
		if !strings.Contains(file.Text, owner) {
			return found, false // Its type has another name, so it has another symbol.
		}
	}
	if found, ok = outline.Unchanged(e.Element, e.File.Text, file.Text); ok {
		return found, true
	}
	found, ok = outline.Edited(ctx, file.Language, e.Element, e.File.Text, file.Text)
	return found, ok && lineage.Recognisable(found.Text, e.Text)
}

// sameDeclaration returns the element of a file that has the same symbol and parameters, if there is just one on each
// side and they are much alike. The matcher would pair those two, but would need the element's own file parsed too.
func (r *Reader) sameDeclaration(ctx context.Context, e *Element, file *File) *Element {
	near := e.File.outline
	if near == nil {
		near = e.File.similar
	}
	if e.Symbol == "" || near == nil || len(declaredLike(e, near)) != 1 {
		return nil
	}
	same := declaredLike(e, r.Outline(ctx, file))
	if len(same) != 1 || !lineage.Recognisable(same[0].Text, e.Text) {
		return nil
	}
	return &Element{Element: same[0], File: file}
}

func declaredLike(e *Element, in *outline.Outline) []outline.Element {
	parameters := lineage.Parameters(e.Text, e.Name)
	return slices.DeleteFunc(in.Wholes(), func(other outline.Element) bool {
		return other.Symbol != e.Symbol || other.Kind != e.Kind || lineage.Parameters(other.Text, e.Name) != parameters
	})
}

// partnerAmong asks the matcher about an element whose file is on the new side of one of the pairs.
func (r *Reader) partnerAmong(ctx context.Context, e *Element, pairs []Pair) (partner *Element, err error) {
	c, err := r.prepare(ctx, pairs, (*outline.Outline).Wholes)
	isMeant := func(own *Element) bool { return own.File == e.File && own.isAt(e.Start, e.End, e.Name) }
	for file, elements := range c.news {
		i := slices.IndexFunc(elements, isMeant)
		if i < 0 {
			continue
		}
		*e = *elements[i]
		if origin, exists := lineage.Origin(ctx, c.sides, c.text, lineage.Position{Change: file, Span: i}); exists {
			partner = c.olds[origin.Change][origin.Span]
		}
		return partner, ctx.Err()
	}
	return partner, err
}

func (e *Element) isAt(start, end int, name string) bool {
	return e.Start == start && e.End == end && e.Name == name
}

// Locate returns the element of a file that the index describes so or, failing that, the one at its first line.
// It returns nil if the file has no such line.
func (r *Reader) Locate(ctx context.Context, file *File, described chunk.Element) *Element {
	if described.Kind == element.WholeFile {
		return file.whole()
	}
	o := r.Outline(ctx, file)
	for _, e := range file.elements((*outline.Outline).Wholes) {
		if e.isAt(described.Start, described.End, described.Name) {
			return e
		}
	}
	if e, ok := o.At(described.Line); ok {
		return &Element{Element: e, File: file}
	}
	return nil
}

// whole returns a file as one element, which has no name since its path says all.
func (f *File) whole() *Element {
	text := strings.TrimSuffix(f.Text, "\n")
	whole := outline.Element{ID: chunk.IDOf(text), Kind: element.WholeFile, Text: text, Line: 1, Start: 1}
	whole.End = strings.Count(text, "\n") + 1
	return &Element{Element: whole, File: f}
}
