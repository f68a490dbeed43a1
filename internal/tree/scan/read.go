package scan

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/vidx/vidx/internal/tree/source"
)

// Read judges a suspect, and returns its text unless it is skipped. It is safe for concurrent use.
func (r *Result) Read(s Suspect) File {
	file, err := r.gate.read(r.tree, s.entry)
	if err != nil {
		return unreadable(s.Path, err)
	}
	file.Stamp = s.stamp
	if s.racy {
		file.Stamp = noStamp
	}
	return file
}

// unreadable describes a file that could not be read. It gets no stamp, so the next scan tries
// again. That matters because another user may be able to read the file although it has not changed.
func unreadable(path string, err error) File {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // The note is shown beside the path, so it need not repeat it.
	}
	return File{
		Path:  path,
		Stamp: noStamp,
		Note:  fmt.Sprintf("%s: %v", source.Unreadable, err),
		Gone:  errors.Is(err, fs.ErrNotExist),
	}
}
