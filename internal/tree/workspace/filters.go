package workspace

// This file reads what git's configuration adds to the attributes and the ignore files of a tree.

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/vidx/vidx/internal/tree/git"
)

// filterCommands returns the commands of each filter in the section "filter", by the filter's name.
func filterCommands(section git.Section) map[string][]string {
	commands := map[string][]string{}
	for key := range section {
		variable := filepath.Ext(key)
		if variable == ".clean" || variable == ".smudge" || variable == ".process" {
			name := strings.TrimSuffix(key, variable)
			commands[name] = append(commands[name], section.Last(key))
		}
	}
	return commands
}

// userFile returns the path of a file that the user gives to all repositories. key names it in the section "core", and
// usualName is the file's name if that is not set.
func (w *Workspace) userFile(ctx context.Context, key, usualName string) string {
	home := os.Getenv("HOME")
	file := w.Core.Last(key)
	switch {
	case file == "":
		file = filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", usualName)
	case strings.HasPrefix(file, "~/"):
		file = filepath.Join(home, file[1:])
	case !filepath.IsAbs(file): // git knows more forms, such as "~user/" and "%(prefix)/", but asking it takes time.
		file = git.ConfigPath(ctx, w.Dir, "core."+key)
	}
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(w.Root, file)
}
