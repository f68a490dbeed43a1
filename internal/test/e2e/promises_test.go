package e2e

// These tests compare what a release promises with the lists in testdata/promised: the Go API, the JSON fields, the
// commands and the MCP tools. "go test ./internal/test/e2e -update" adds lines to the lists, and never takes one out.

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/install"
	"github.com/vidx/vidx/internal/doctor"
	"github.com/vidx/vidx/internal/shared"
	"github.com/vidx/vidx/internal/test/rig"
	"github.com/vidx/vidx/internal/tree/settings"
	"github.com/vidx/vidx/internal/update/synclog"
	"github.com/vidx/vidx/internal/update/upkeep"
)

var update = flag.Bool("update", false, "add to the golden files, and store an index of a new format")

const module = "github.com/vidx/vidx/"

// checkPromises compares the lines that describe today's product with a list in testdata/promised.
func checkPromises(t *testing.T, name string, actual []string) {
	t.Helper()
	path := filepath.Join(projectRoot, "testdata", "promised", name)
	data, _ := os.ReadFile(path) // Without the file, every line is new.
	promised := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	for _, line := range promised {
		if !slices.Contains(actual, line) {
			t.Errorf("a promise is broken: %s", line)
		}
	}
	if *update {
		all := slices.Concat(promised, actual)
		slices.Sort(all)
		all = slices.Compact(all)
		check(t, os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666))
		return
	}
	for _, line := range actual {
		if !slices.Contains(promised, line) {
			t.Errorf("not promised yet; if it is meant to be, run with -update: %s", line)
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

func TestPromisedAPI(t *testing.T) {
	t.Parallel()
	public := []string{module + "indexing", module + "install", module + "rename"}
	exportFiles := map[string]string{}
	for _, line := range goList(t, "{{.ImportPath}} {{.Export}}", append([]string{"-export", "-deps"}, public...)...) {
		path, file, _ := strings.Cut(line, " ")
		exportFiles[path] = file
	}
	openExport := func(path string) (io.ReadCloser, error) { return os.Open(exportFiles[path]) }
	packages := importer.ForCompiler(token.NewFileSet(), "gc", openExport)

	var lines []string
	for _, path := range public {
		pkg, err := packages.Import(path)
		check(t, err)
		for _, name := range pkg.Scope().Names() {
			lines = append(lines, declarations(pkg.Scope().Lookup(name))...)
		}
	}
	checkPromises(t, "api.txt", lines)
}

// declarations describes an exported object. A type gets a line for each exported method and field too.
func declarations(object types.Object) []string {
	if !object.Exported() {
		return nil
	}
	qualifier := (*types.Package).Name
	declaration := types.ObjectString(object, qualifier)
	_, declaresType := object.(*types.TypeName)
	named, isNamed := object.Type().(*types.Named)
	if !declaresType || !isNamed {
		return []string{declaration}
	}

	var lines []string
	for method := range named.Methods() {
		lines = append(lines, declarations(method)...)
	}
	structType, isStruct := named.Underlying().(*types.Struct)
	if !isStruct {
		return append(lines, declaration)
	}
	typeName := types.TypeString(named, qualifier)
	for f := range structType.Fields() {
		if f.Exported() {
			fieldType := types.TypeString(f.Type(), qualifier)
			lines = append(lines, fmt.Sprintf("field %s.%s %s", typeName, f.Name(), fieldType))
		}
	}
	return append(lines, "type "+typeName+" struct")
}

func TestPromisedJSON(t *testing.T) {
	results := map[string]any{
		"search":      indexing.Results{},
		"grep":        indexing.Matches{},
		"map":         indexing.Map{},
		"def":         indexing.Definitions{},
		"refs":        indexing.References{},
		"show":        indexing.Citation{},
		"history":     []indexing.Revision{},
		"diff":        indexing.Diff{},
		"commits":     indexing.Commits{},
		"ls":          []indexing.Listed{},
		"sync":        indexing.Report{},
		"status":      indexing.Status{},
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
	a := newAgent(t, newRepo(t))
	var lines []string
	for tool, err := range a.session.Tools(t.Context(), nil) {
		check(t, err)
		equal(t, tool.Name+" is read-only", tool.Annotations.ReadOnlyHint, true)
		lines = append(lines, decodeSchema(t, tool.InputSchema).fields(tool.Name+" in")...)
		lines = append(lines, decodeSchema(t, tool.OutputSchema).fields(tool.Name+" out")...)
	}
	checkPromises(t, "mcp.txt", lines)
}

// schema is the part of a JSON schema that is promised.
type schema struct {
	Type       any
	Required   []string
	Items      *schema
	Properties map[string]*schema
}

func decodeSchema(t *testing.T, value any) *schema {
	t.Helper()
	data, err := json.Marshal(value)
	check(t, err)
	var s schema
	check(t, json.Unmarshal(data, &s))
	return &s
}

// fields returns the path and the type of each value in the schema, in the notation of jsonFields.
func (s *schema) fields(path string) []string {
	if s.Items != nil && strings.Contains(path, " in.") {
		return []string{path + " string or strings"} // The server takes a single string for a list; see TestMCP.
	}
	if s.Items != nil {
		return s.Items.fields(path + "[]")
	}
	var lines []string
	for name, property := range s.Properties {
		if !slices.Contains(s.Required, name) {
			name += "?"
		}
		lines = append(lines, property.fields(path+"."+name)...)
	}
	return append(lines, fmt.Sprintf("%s %v", path, s.Type))
}
