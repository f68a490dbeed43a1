package install

// vidx's part of a hook's file is a marked block. It goes right after the
// first line, so that no "exit" or "exec" can come before it.

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/google/renameio/v2"
)

// hookFile is a file in a hook folder, as it was when it was read. It need not exist.
type hookFile struct {
	path      string
	exists    bool
	isSymlink bool
	perm      fs.FileMode
	text      string // For a symlink, this is the text of its target.
}

func readHook(dir, name string) hookFile {
	f := hookFile{path: filepath.Join(dir, name)}
	info, err := os.Lstat(f.path)
	if err != nil {
		return f
	}
	f.exists = true
	f.isSymlink = info.Mode()&fs.ModeSymlink != 0
	f.perm = info.Mode().Perm()
	if isRegularFile(f.path) {
		data, _ := os.ReadFile(f.path) // A file that cannot be read is not vidx's.
		f.text = string(data)
	}
	return f
}

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	return info.Mode().IsRegular()
}

func isExecutable(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	return info.Mode()&0o111 != 0
}

func (f hookFile) hasBlock() bool {
	return strings.Contains(f.text, blockBegin)
}

func (f hookFile) textWithoutBlock() string {
	before, _, after := cutBlock(f.text)
	return before + after
}

// isForeign reports whether the file holds someone else's hook, with or without vidx's block.
func (f hookFile) isForeign() bool {
	return f.exists && f.textWithoutBlock() != shebang+createdNote
}

// isIntact reports whether the block is as vidx writes it, names a program that exists, and will be reached.
func (f hookFile) isIntact(event string) bool {
	before, found, _ := cutBlock(f.text)
	program := programIn(found)
	if found != block(program, event) {
		return false
	}
	if program != "" && !isExecutable(program) {
		return false
	}
	endsEarly := regexp.MustCompile(`(?m)^(exit|exec)\b`).MatchString(before)
	return !endsEarly
}

// isShellScript reports whether the first line names a shell that can run vidx's block.
func (f hookFile) isShellScript() bool {
	firstLine, _, complete := strings.Cut(f.text, "\n")
	interpreter, hasShebang := strings.CutPrefix(firstLine, "#!")
	if !complete || !hasShebang || strings.HasSuffix(firstLine, "\r") {
		return false
	}
	for word := range strings.FieldsSeq(interpreter) {
		switch filepath.Base(word) {
		case "sh", "bash", "dash", "zsh", "ksh":
			return true
		}
	}
	return false
}

// canHoldBlock reports whether the block can go into someone else's hook. vidx never writes through
// a symlink. Nor does it join a hook that is not executable, because that would switch the hook on.
func (f hookFile) canHoldBlock() bool {
	if f.isSymlink {
		return false
	}
	if f.hasBlock() {
		return true
	}
	return isExecutable(f.path) && f.isShellScript()
}

// addBlock makes the hook run a block, in place of any block that it already has.
func (f hookFile) addBlock(block string) error {
	if err := os.MkdirAll(filepath.Dir(f.path), 0o777); err != nil {
		return err
	}
	// vidx makes no symlink here, so one is the user's even if it leads to a script of vidx's.
	if !f.isForeign() && !f.isSymlink {
		return f.write(shebang+block+createdNote, 0o755)
	}
	if f.canHoldBlock() {
		const ownerExecutes = 0o100
		firstLine, rest, _ := strings.Cut(f.textWithoutBlock(), "\n")
		return f.write(firstLine+"\n"+block+rest, f.perm|ownerExecutes)
	}
	if err := moveAside(f.path); err != nil {
		return err
	}
	event := filepath.Base(f.path)
	return writeAtomically(f.path, shebang+block+callMovedHook(event), 0o755)
}

// removeBlock undoes addBlock.
func (f hookFile) removeBlock() error {
	if !f.hasBlock() || f.isSymlink {
		return nil
	}
	// A hook manager may have added a suffix to the file's name.
	name := filepath.Base(f.path)
	event := strings.TrimSuffix(name, filepath.Ext(name))
	rest := f.textWithoutBlock()
	switch rest {
	case shebang + createdNote:
		return os.Remove(f.path)
	case shebang + callMovedHook(event):
		return moveBack(event, f.path)
	default:
		return f.write(rest, f.perm)
	}
}

// write replaces the file, unless it is already as wanted.
func (f hookFile) write(text string, perm fs.FileMode) error {
	if text == f.text && perm == f.perm {
		return nil
	}
	return writeAtomically(f.path, text, perm)
}

func writeAtomically(path, text string, perm fs.FileMode) error {
	return renameio.WriteFile(path, []byte(text), perm,
		renameio.WithTempDir(filepath.Dir(path)), renameio.WithStaticPermissions(perm))
}
