package install

// A hook's file. vidx's part is a marked block right after the first line, where
// no exit or exec comes before it. A hook that is not a shell script of its own
// is renamed, and called by a script that has the block.

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
)

const (
	begin   = "# >>> vidx: \"vidx hooks uninstall\" removes this block >>>\n"
	end     = "# <<< vidx <<<\n"
	shebang = "#!/bin/sh\n"
	// Marks a file that was not there before.
	created = "# Created by vidx.\n"

	movedSuffix = ".before-vidx"
	// A moved hook is called through a folder of links beside the hook folder, so
	// that it finds its own name, its depth and its neighbours as before.
	linksSuffix = ".vidx"
)

// command starts vidx in the background, so git waits for a fork and not for a
// program. It succeeds even if the program is gone, and reads none of the hook's input.
func command(program, event string) string {
	quoted := "'" + strings.ReplaceAll(program, "'", `'\''`) + "'"
	return `(trap '' HUP; v=` + quoted + `; [ -x "$v" ] || v=vidx; "$v" hooks run ` + event + ` &) </dev/null >/dev/null 2>&1`
}

func block(program, event string) string { return begin + command(program, event) + "\n" + end }

// git adds the hook's arguments to a configured command.
func configCommand(program, event string) string { return command(program, event) + "; :" }

type hookFile struct {
	path string
	mode fs.FileMode // of the file itself; 0 if there is none
	text string
}

func readHook(dir, name string) hookFile {
	f := hookFile{path: filepath.Join(dir, name)}
	if info, err := os.Lstat(f.path); err == nil {
		f.mode = info.Mode() | fs.ModeAppend // so that even a file with no permissions is not 0
	}
	if info, err := os.Stat(f.path); err == nil && info.Mode().IsRegular() {
		data, _ := os.ReadFile(f.path) // what cannot be read is not vidx's
		f.text = string(data)
	}
	return f
}

func (f hookFile) executable() bool {
	info, err := os.Stat(f.path)
	return err == nil && info.Mode()&0o111 != 0
}

// split cuts the text around the block. A block that has lost its end is taken to be two lines.
func (f hookFile) split() (before, block, after string) {
	before, rest, found := strings.Cut(f.text, begin)
	if !found {
		return f.text, "", ""
	}
	if block, after, found = strings.Cut(rest, end); found {
		return before, begin + block + end, after
	}
	if block, after, _ = strings.Cut(rest, "\n"); !strings.Contains(block, "hooks run") {
		return before, begin, rest
	}
	return before, begin + block + "\n", after
}

func (f hookFile) hasBlock() bool { return strings.Contains(f.text, begin) }

// foreign reports whether the file holds someone else's hook.
func (f hookFile) foreign() bool {
	before, _, after := f.split()
	return f.mode != 0 && before+after != shebang+created
}

// intact reports whether the block is as vidx writes it, with no exit before it, and names a program that is there.
func (f hookFile) intact(event string) bool {
	before, found, _ := f.split()
	_, rest, _ := strings.Cut(found, "v='")
	program, _, _ := strings.Cut(rest, "'; [")
	program = strings.ReplaceAll(program, `'\''`, "'")
	return found == block(program, event) && (program == "" || hookFile{path: program}.executable()) &&
		!regexp.MustCompile(`(?m)^(exit|exec)\b`).MatchString(before)
}

func (f hookFile) isShell() bool {
	first, _, found := strings.Cut(f.text, "\n")
	return found && strings.HasPrefix(first, "#!") && slices.ContainsFunc(strings.Fields(first[2:]), func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "dash", "zsh", "ksh"}, filepath.Base(word))
	}) && !strings.HasSuffix(first, "\r")
}

func (f hookFile) write(text string, mode fs.FileMode) error {
	if text == f.text && mode == f.mode.Perm() && f.mode&fs.ModeSymlink == 0 {
		return nil
	}
	return renameio.WriteFile(f.path, []byte(text), mode, renameio.WithTempDir(filepath.Dir(f.path)), renameio.WithStaticPermissions(mode))
}

func (f hookFile) add(block string) error {
	if err := os.MkdirAll(filepath.Dir(f.path), 0o777); err != nil {
		return err
	}
	before, _, after := f.split()
	switch own := f.mode&fs.ModeSymlink == 0; {
	case !f.foreign():
		return f.write(shebang+block+created, 0o755)
	case own && (f.hasBlock() || f.executable() && f.isShell()):
		first, rest, _ := strings.Cut(before+after, "\n")
		return f.write(first+"\n"+block+rest, f.mode.Perm()|0o100)
	}
	if _, err := os.Lstat(f.path + movedSuffix); err == nil {
		return errors.New(f.path + movedSuffix + " is in the way; remove it if it is no longer wanted")
	}
	if err := errors.Join(os.Rename(f.path, f.path+movedSuffix), link(filepath.Dir(f.path))); err != nil {
		return err
	}
	return hookFile{path: f.path}.write(shebang+block+chain(filepath.Base(f.path)), 0o755)
}

func chain(event string) string {
	return created + `earlier="$(cd "$(dirname "$0")" && pwd)` + linksSuffix + "/" + event + "\"\n" + `[ ! -x "$earlier" ] || exec "$earlier" "$@"` + "\n"
}

// link makes the folder of links anew, or removes it if no hook is moved.
func link(dir string) error {
	entries, err := os.ReadDir(dir)
	if err = errors.Join(err, os.RemoveAll(dir+linksSuffix)); err != nil {
		return err
	}
	targets, moved := map[string]string{}, false
	for _, e := range entries { // sorted, so a moved hook comes after the script in its place
		name, isMoved := strings.CutSuffix(e.Name(), movedSuffix)
		targets[name], moved = filepath.Join("..", filepath.Base(dir), e.Name()), moved || isMoved
	}
	if !moved {
		return nil
	}
	err = os.Mkdir(dir+linksSuffix, 0o777)
	for name, target := range targets {
		err = errors.Join(err, os.Symlink(target, filepath.Join(dir+linksSuffix, name)))
	}
	return err
}

func (f hookFile) remove() error {
	if !f.hasBlock() || f.mode&fs.ModeSymlink != 0 {
		return nil
	}
	before, _, after := f.split()
	dir, name := filepath.Split(f.path)
	event := strings.TrimSuffix(name, filepath.Ext(name))
	switch before + after {
	case shebang + created:
		return os.Remove(f.path)
	case shebang + chain(event):
		return errors.Join(os.Rename(filepath.Join(dir, event+movedSuffix), f.path), link(filepath.Clean(dir)))
	default:
		return f.write(before+after, f.mode.Perm())
	}
}
