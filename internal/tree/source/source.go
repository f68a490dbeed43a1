// Package source decides whether a file is text worth indexing, and makes the same
// text of it however it was saved. Its functions depend only on their arguments.
package source

// Version is part of every file's stamp. Raise it when a file could be judged or decoded differently
// than before, and the next sync looks at all files again. It parses and embeds only what has changed.
const Version = 3

// Reasons for which a file is skipped.
const (
	Excluded   = "excluded" // A .vidxignore or vidx.include leaves the file out. The index does not even list it.
	Binary     = "binary"
	TooLarge   = "too large"
	LockFile   = "lock file"
	Minified   = "minified"
	Generated  = "generated" // Only models and searches skip it.
	Vendored   = "vendored"
	Secret     = "likely secret"
	Encrypted  = "encrypted by git"
	Symlink    = "symlink"
	Submodule  = "submodule"
	Worktree   = "worktree"
	Special    = "not a regular file"
	LFSPointer = "Git LFS pointer"
	Unreadable = "unreadable"
)

// Reasons for which a file is not listed at all, besides Excluded.
const (
	NotIncluded = "excluded by vidx.include"
	Sparse      = "outside the sparse checkout"
)

// IsBulk reports whether a file that is skipped for some reason may be text that is only too much, or of little use.
func IsBulk(reason string) bool {
	return reason == TooLarge || reason == LockFile || reason == Minified || reason == Vendored
}

// notUTF8 is noted for a file that is indexed with some bytes replaced.
const notUTF8 = "not UTF-8"

// IsPrivate reports whether a file that is skipped for some reason must not be shown either.
func IsPrivate(reason string) bool {
	return reason == Excluded || reason == Secret || reason == Encrypted
}
