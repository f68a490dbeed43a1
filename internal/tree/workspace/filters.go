package workspace

// This file reads what git's configuration adds to the attributes and the ignore files of a tree.

import (
	"cmp"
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

// userFile returns the path of a file that the user gives to all repositories. file is the path in git's
// configuration, and usualName is the file's name if there is none.
func userFile(file, usualName, root string) string {
	home := os.Getenv("HOME")
	switch {
	case file == "":
		configDir := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
		return filepath.Join(configDir, "git", usualName)
	case strings.HasPrefix(file, "~/"):
		return filepath.Join(home, file[1:])
	case filepath.IsAbs(file):
		return file
	default:
		return filepath.Join(root, file)
	}
}
