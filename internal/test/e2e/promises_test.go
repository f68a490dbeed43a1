package e2e

// These tests compare the commands, their JSON fields and the MCP tools with the record in testdata/promised, so that
// none changes by accident. "go test ./internal/test/e2e -update" writes the record again. A line may go from it only
// if CHANGELOG.md gives the upgrade step.

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/install"
	"github.com/vidx/vidx/internal/doctor"
	"github.com/vidx/vidx/internal/shared"
	"github.com/vidx/vidx/internal/test/rig"
	"github.com/vidx/vidx/internal/tree/settings"
	"github.com/vidx/vidx/internal/update/synclog"
	"github.com/vidx/vidx/internal/update/upkeep"
)

var update = flag.Bool("update", false, "write the golden files again, and store an index of a new format")

const module = "github.com/vidx/vidx/"

// checkPromises compares the lines that describe today's product with a list in testdata/promised.
func checkPromises(t *testing.T, name string, actual []string) {
	t.Helper()
	path := filepath.Join(projectRoot, "testdata", "promised", name)
	data, _ := os.ReadFile(path) // Without the file, every line is new.
	promised := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	slices.Sort(actual)
	if *update {
		check(t, os.WriteFile(path, []byte(strings.Join(actual, "\n")+"\n"), 0o666))
		return
	}
	for _, line := range promised {
		if !slices.Contains(actual, line) {
			t.Errorf("gone; if CHANGELOG.md gives the upgrade step, run with -update: %s", line)
		}
	}
	for _, line := range actual {
		if !slices.Contains(promised, line) {
			t.Errorf("new; if it is meant to be, run with -update: %s", line)
		}
	}
}

// goList runs "go list" with a template at the root of the project, and returns its lines.
func goList(t *testing.T, format string, args ...string) []string {
	t.Helper()
	project := rig.Tree{Dir: projectRoot, Env: os.Environ()}
	out, err := project.Run("go", append([]string{"list", "-f", format}, args...)...)
	check(t, err)
	return strings.Split(strings.TrimSpace(out), "\n")
}

func TestPromisedJSON(t *testing.T) {
	results := map[string]any{
		"search":      api.Results{},
		"grep":        api.Matches{},
		"map":         api.Map{},
		"def":         api.Definitions{},
		"refs":        api.References{},
		"routes":      api.Routes{},
		"show":        api.Citation{},
		"history":     []api.Revision{},
		"diff":        api.Diff{},
		"check":       api.Check{},
		"tests":       api.Tests{},
		"commits":     api.Commits{},
		"ls":          []api.Listed{},
		"sync":        api.Report{},
		"status":      api.Status{},
		"hooks":       install.Status{},
		"log":         []synclog.Entry{},
		"gc":          upkeep.Collected{},
		"doctor":      doctor.Report{},
		"shared push": shared.Pushed{},
		"shared list": []shared.Repo{},
		"shared gc":   shared.Collected{},
	}
	var lines []string
	for command, result := range results {
		lines = append(lines, jsonFields(command+" ", reflect.TypeOf(result))...)
	}
	checkPromises(t, "json.txt", lines)
}

// jsonFields returns the path and the kind of each value in a type's JSON, such as ".checks[].ok bool". A field that
// may be left out ends in a question mark.
func jsonFields(path string, t reflect.Type) []string {
	switch {
	case t.Kind() == reflect.Pointer:
		return jsonFields(path, t.Elem())
	case t.Kind() == reflect.Slice:
		return jsonFields(path+"[]", t.Elem())
	case t.Kind() != reflect.Struct || t.PkgPath() == "time":
		return []string{path + " " + t.Kind().String()}
	}
	var lines []string
	for _, f := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		if options != "" {
			name += "?"
		}
		lines = append(lines, jsonFields(path+"."+name, f.Type)...)
	}
	return lines
}

func TestPromisedCommands(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	mainHelp := r.run("vidx", "--help")
	globalFlags := flagsIn(mainHelp)

	lines := slices.Clone(globalFlags)
	for _, command := range commandsIn(mainHelp) {
		help := r.run("vidx", append(strings.Fields(command), "--help")...)
		contains(t, help, "Example:")
		lines = append(lines, command)
		for _, option := range flagsIn(help) {
			if !slices.Contains(globalFlags, option) {
				lines = append(lines, command+" "+option)
			}
		}
	}
	for _, key := range settings.Keys() {
		variable := settings.Variable(key)
		name := strings.ToLower(strings.TrimPrefix(variable, "VIDX_"))
		option := "--" + strings.ReplaceAll(name, "_", "-")
		r.run("vidx", "log", option+"=1") // Most of these flags are hidden, so only using one shows that it exists.
		lines = append(lines, fmt.Sprintf("setting vidx.%s %s %s", key, variable, option))
	}
	lines = append(lines, "setting vidx."+settings.NotSecretKey)
	checkPromises(t, "commands.txt", lines)
}

// flagsIn returns the flags that a help text lists, such as "--json" and "-n, --limit".
func flagsIn(help string) []string {
	return firstGroups(`(?m)^ +((?:-\w, )?--[\w-]+)`, help)
}

// commandsIn returns the commands that the main help text lists, such as "search" and "hooks install".
func commandsIn(help string) []string {
	return firstGroups(`(?m)^  (\w+(?: \w+)?)  `, help)
}

// firstGroups returns what the pattern's first group captures in each match.
func firstGroups(pattern, text string) []string {
	var groups []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

func TestPromisedTools(t *testing.T) {
	t.Parallel()
	var lines []string
	for tool, err := range newTextAgent(t, newRepo(t)).session.Tools(t.Context(), nil) {
		check(t, err)
		equal(t, tool.Name+" is read-only", tool.Annotations.ReadOnlyHint, true)
		lines = append(lines, tool.Name)
		schema := tool.InputSchema.(map[string]any)
		required, _ := schema["required"].([]any)
		for name, property := range schema["properties"].(map[string]any) {
			if !slices.Contains(required, any(name)) {
				name += "?"
			}
			lines = append(lines, fmt.Sprint(tool.Name, " ", name, " ", child(property, "type")))
		}
	}
	checkPromises(t, "mcp.txt", lines)
}
