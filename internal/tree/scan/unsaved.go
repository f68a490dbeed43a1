package scan

// This file takes the text that an editor has through the gate, in place of the file on disk.

import "context"

// ReadUnsaved judges a text as it would the file of the working tree at a path, if the text were saved there now.
func (g Gate) ReadUnsaved(ctx context.Context, path, text string) (File, error) {
	entries, err := g.judgeToday(ctx, []string{path})
	if err != nil {
		return File{}, err
	}
	entries[0].charset = "" // The editor has decoded the text.
	file, err := g.read(inMemory(text), entries[0])
	if err != nil {
		return unreadable(path, err), nil
	}
	return file, nil
}
