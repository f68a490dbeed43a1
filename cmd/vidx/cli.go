package main

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// cli is the whole command line: the flags that every command takes, and the commands.
type cli struct {
	Dirs []string `name:"directory" short:"C" sep:"none" placeholder:"DIR" predictor:"path" help:"Run as if started in DIR."`

	JSON    bool        `help:"Print JSON."`
	Color   string      `enum:"auto,always,never" default:"auto" help:"When to use colour: auto, always or never."`
	NoPager bool        `help:"Do not page long output."`
	Version versionFlag `help:"Print the version, the commit and the index format."`

	settingFlags `group:"Settings (each also a VIDX_* variable and a vidx.* key in git config):"`

	Search  searchCmd  `cmd:"" group:"Find:" paged:"" help:"Find code from a question, an error or a whole report."`
	Grep    grepCmd    `cmd:"" group:"Find:" paged:"" help:"List every line that matches a pattern."`
	Similar similarCmd `cmd:"" group:"Find:" paged:"" help:"Find code like a given element."`

	Def  defCmd  `cmd:"" group:"Read:" paged:"" help:"Print the definitions of a name, whole."`
	Show showCmd `cmd:"" group:"Read:" paged:"" help:"Print an element or some lines, or follow an id to today's code."`
	Map  mapCmd  `cmd:"" group:"Read:" paged:"" help:"Sketch a folder: its files and their most used elements."`
	Ls   lsCmd   `cmd:"" group:"Read:" paged:"" help:"List chunks, or outline a file."`

	Refs    refsCmd    `cmd:"" group:"Follow:" paged:"" help:"List the uses of an element."`
	Callers callersCmd `cmd:"" group:"Follow:" paged:"" help:"List the calls of a function, or a tree of them."`
	Callees calleesCmd `cmd:"" group:"Follow:" paged:"" help:"List what an element calls."`
	Impls   implsCmd   `cmd:"" group:"Follow:" paged:"" help:"List the subtypes of a type, or the overrides of a method."`
	Routes  routesCmd  `cmd:"" group:"Follow:" paged:"" help:"List HTTP routes with their handlers, or find the one for a URL."`

	Diff  diffCmd  `cmd:"" group:"After a change:" paged:"" help:"Say what a branch changed, element by element."`
	Check checkCmd `cmd:"" group:"After a change:" paged:"" help:"List what a change has broken, with no build."`
	Tests testsCmd `cmd:"" group:"After a change:" paged:"" help:"List the tests to run, the likeliest to fail first."`

	History historyCmd `cmd:"" group:"Look back:" paged:"" help:"List the commits that changed a function or a type."`
	Commits commitsCmd `cmd:"" group:"Look back:" paged:"" help:"Search the history by message and by the paths changed."`

	Hooks      hooksCmd      `cmd:"" group:"Set up:" help:"Keep the index current through git's hooks."`
	MCP        mcpCmd        `cmd:"" group:"Set up:" name:"mcp" help:"Serve coding agents over standard input and output."`
	LSP        lspCmd        `cmd:"" group:"Set up:" name:"lsp" help:"Serve an editor as a language server."`
	Completion completionCmd `cmd:"" group:"Set up:" help:"Print a completion script for a shell."`

	Sync   syncCmd   `cmd:"" group:"Maintain:" help:"Bring the index up to date."`
	Status statusCmd `cmd:"" group:"Maintain:" help:"Say how the index stands."`
	Log    logCmd    `cmd:"" group:"Maintain:" paged:"" help:"List recent syncs."`
	Stop   stopCmd   `cmd:"" group:"Maintain:" help:"End the background worker until the next hook or sync."`
	GC     gcCmd     `cmd:"" group:"Maintain:" name:"gc" help:"Remove retired content, and compact the index."`
	Doctor doctorCmd `cmd:"" group:"Maintain:" help:"Check the hooks, the model and the index."`

	Shared sharedCmd `cmd:"" group:"Share with a team:" help:"Manage a team's index on PostgreSQL."`
	Worker workerCmd `cmd:"" hidden:""`
}

const description = `Find your way in a repository: by meaning, by word, by reference and through history.

Example:

	vidx hooks install
	vidx search how are idle connections closed
	vidx callers CloseIdleConnections
	vidx history CloseIdleConnections`

func newParser(flags *cli) *kong.Kong {
	layout := kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 100}
	return kong.Must(flags, kong.Name("vidx"), kong.Description(description), kong.ConfigureHelp(layout),
		kong.Help(printHelp), kong.KindMapper(reflect.String, kong.MapperFunc(keepBytes)))
}

// printHelp shows the settings only with the commands that use the models or the shared index.
func printHelp(options kong.HelpOptions, command *kong.Context) error {
	name, _, _ := strings.Cut(command.Command(), " ")
	if !slices.Contains([]string{"", "search", "similar", "sync", "doctor", "mcp", "shared"}, name) {
		for _, flag := range command.Model.Flags {
			flag.Hidden = flag.Hidden || flag.Group != nil
		}
	}
	return kong.DefaultHelpPrinter(options, command)
}

// keepBytes takes an argument as it is. kong would replace the bytes that are not UTF-8, which a file's name may have.
func keepBytes(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	if err != nil {
		return err
	}
	target.SetString(token.String())
	return nil
}

// expandHelp rewrites a bare "vidx" and "vidx help COMMAND" into requests for --help.
func expandHelp(args []string) []string {
	if len(args) == 0 {
		return []string{"--help"}
	}
	if args[0] == "help" {
		return append(args[1:], "--help")
	}
	return args
}

// startDir returns the folder that the -C flags lead to. As in git, each is relative to the one before it.
func (c *cli) startDir() string {
	dir := "."
	for _, next := range c.Dirs {
		if filepath.IsAbs(next) {
			dir = next
		} else {
			dir = filepath.Join(dir, next)
		}
	}
	return dir
}
