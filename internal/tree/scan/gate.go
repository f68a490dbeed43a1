package scan

// This file decides what text may be read. The index, the history and grep all get their text through it.

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/notebook"
	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// Gate judges a file twice: by its path before it is opened, and by its content. A file of a commit must pass both by
// that commit's rule files and by today's, so nothing becomes public because a rule was added late or has been removed.
type Gate struct {
	Workspace *workspace.Workspace
	isNamed   bool // This is Request.Named.
}

// File is a file that has been to the gate.
type File struct {
	Path     string
	Stamp    int64  // It is 0 if the next scan must read the file again.
	Object   string // Blobs sets this to the id that git has or would have for the content, if it knows that.
	Language string
	Note     string // It says why the file is skipped, or what is odd about it.
	Text     string // It is empty unless the file is Indexed.
	Indexed  bool
	// IsGenerated keeps an indexed file from models and from searches. Its Note then starts with source.Generated.
	IsGenerated bool
	Gone        bool // The file does not exist, or has disappeared since the scan.
}

// IsOrdinary reports whether the file is indexed, and not generated.
func (f File) IsOrdinary() bool { return f.Indexed && !f.IsGenerated }

// Key returns the file version of a file that is indexed.
func (f File) Key() chunk.VersionKey {
	return chunk.VersionKey{Digest: chunk.Sum(f.Text), Language: f.Language, Chunker: chunk.Version}
}

// judgePaths marks the entries that are skipped unread, and notes how the working tree has converted the others.
func (g Gate) judgePaths(ctx context.Context, found *rules, entries []*entry) error {
	for _, e := range entries {
		if !found.includes(e.Path) {
			e.skip = source.Excluded
		}
	}
	if err := g.applyAttributes(ctx, found, entries); err != nil {
		return err
	}
	for _, e := range entries {
		switch {
		case e.skip != "" && e.skip != source.Vendored:
		case source.IsSecretName(e.Path) && !g.isDeclaredNotSecret(e.Path):
			e.skip = source.Secret
		case e.skip == "" && !g.isNamed:
			e.skip = source.SkipName(e.Path)
		}
	}
	return nil
}

// judgeToday is judgePaths by the rule files of the working tree alone.
func (g Gate) judgeToday(ctx context.Context, paths []string) ([]entry, error) {
	entries := make([]entry, len(paths))
	toJudge := make([]*entry, len(paths))
	for i, path := range paths {
		entries[i].Path = path
		toJudge[i] = &entries[i]
	}
	onDisk, err := newRuleFinder(g.Workspace.Root).filesAbove(entries)
	if err != nil {
		return nil, err
	}
	return entries, g.judgePaths(ctx, newRules(g.Workspace, onDisk, nil), toJudge)
}

// Hides reports whether any of some paths is private today. The index may still hold text that it read there before.
func (g Gate) Hides(ctx context.Context, paths []string) (bool, error) {
	entries, err := g.judgeToday(ctx, paths)
	return err != nil || slices.ContainsFunc(entries, func(e entry) bool { return source.IsPrivate(e.skip) }), err
}

// Excludes reports whether a .vidxignore of the working tree leaves out any of some folders, each with a final slash.
func (g Gate) Excludes(folders ...string) bool {
	entries := make([]entry, len(folders))
	for i, folder := range folders {
		entries[i].Path = folder + "any"
	}
	onDisk, err := newRuleFinder(g.Workspace.Root).filesAbove(entries)
	ignorer := newIgnorer(named(ignoreFile, onDisk))
	return err != nil || slices.ContainsFunc(entries, func(e entry) bool { return ignorer.ignores(e.Path, false) })
}

// opener gives the content of the files of a tree.
type opener interface {
	// open returns the content of a file, which the caller closes, and its size.
	open(e entry) (content io.ReadCloser, size int64, err error)
}

// read returns the text of a file whose path has been judged, unless the file is skipped.
func (g Gate) read(files opener, e entry) (File, error) {
	if e.skip != "" {
		return File{Path: e.Path, Note: e.skip}, nil
	}
	data, size, err := g.readBytes(files, e)
	if err != nil || size > g.largestFile() {
		return File{Path: e.Path, Note: source.TooLarge}, err
	}
	text, decodingNote := source.Decode(data, e.charset)
	reason := g.reasonNotToIndex(e.Path, text)
	if reason != "" && reason != source.Generated {
		return File{Path: e.Path, Note: reason}, nil
	}
	file := File{Path: e.Path, Indexed: true, Text: g.Public(e.Path, text), Note: decodingNote}
	file.Language = chunk.Language(e.Path, file.Text)
	if file.Text != text {
		file.Note = cmp.Or(file.Note, source.KeyWithheld)
	}
	if (e.isGenerated || reason == source.Generated) && !g.Workspace.Settings.IncludeGenerated {
		file.IsGenerated = true
		file.Note = strings.TrimSuffix(source.Generated+"; "+file.Note, "; ")
	}
	return file, nil
}

func (g Gate) largestFile() int64 {
	const largestNamed = 64 << 20
	if g.isNamed {
		return max(g.Workspace.Settings.MaxFileSize, largestNamed)
	}
	return g.Workspace.Settings.MaxFileSize
}

// readBytes does not read beyond the largest size, and then returns a size above that. The outputs of a notebook are
// left out, and do not count.
func (g Gate) readBytes(files opener, e entry) (data []byte, size int64, err error) {
	const largestNotebook = 1 << 30
	content, size, err := files.open(e)
	if err != nil {
		return nil, 0, err
	}
	defer content.Close()
	limit := g.largestFile()
	switch {
	case notebook.IsPath(e.Path) && size <= max(largestNotebook, limit):
		return notebook.ReadWithoutOutputs(content, limit)
	case size > limit:
		return nil, size, nil
	}
	// With room for one more read, the buffer finds the end of the file without growing. The file itself may grow.
	buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	size, err = buffer.ReadFrom(io.LimitReader(content, limit+1))
	return buffer.Bytes(), size, err
}

// Public returns what may be shown of some text from a file that is not skipped.
func (g Gate) Public(path, text string) string {
	public := source.WithholdKeys(text)
	if public != text && g.isDeclaredNotSecret(path) {
		return text
	}
	return public
}

func (g Gate) reasonNotToIndex(path, text string) string {
	reason := source.SkipText(path, text)
	switch {
	case reason == source.Binary:
		return reason
	case source.IsSecretText(path, text) && !g.isDeclaredNotSecret(path):
		return source.Secret
	case reason == source.Minified && g.isNamed:
		return ""
	default:
		return reason
	}
}

// isDeclaredNotSecret reports whether vidx.notSecret names a file, or a folder above it.
func (g Gate) isDeclaredNotSecret(file string) bool {
	patterns := g.Workspace.Settings.NotSecret
	matchesAsGlob := func(pattern string) bool {
		matched, _ := doublestar.Match(pattern+"/**", file) // A broken glob matches nothing.
		return matched && strings.ContainsAny(pattern, "*?")
	}
	return within(file, patterns) || slices.ContainsFunc(patterns, matchesAsGlob)
}
