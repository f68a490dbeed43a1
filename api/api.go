// Package api declares what can be asked of an index and what the answers are, each once. The queries fill the
// answers in, package indexing returns them, and the command line and the MCP server print them.
//
// An answer marshals to the JSON that its command prints. Paths in it are relative to the root of the working tree.
// Lines count from 1, and a range includes both ends. All options are optional.
package api

// Filter says which files and elements a question is about. Within one field, any value may match. The paths are
// relative to the folder that was opened. The tags make each field a flag and an argument of the MCP tools too.
type Filter struct {
	Paths     []string `json:"path,omitempty" name:"path" sep:"none" placeholder:"GLOB" predictor:"path" help:"Only in this file, folder or glob. Repeatable, like the next three."`
	Excludes  []string `json:"exclude,omitempty" name:"exclude" sep:"none" placeholder:"GLOB" predictor:"path" help:"Not in this file, folder or glob."`
	Languages []string `json:"lang,omitempty" name:"lang" placeholder:"LANG" help:"Only in this language, by name or extension."`
	Kinds     []string `json:"kind,omitempty" name:"kind" placeholder:"KIND" help:"Only this kind of element, such as function, method, class or section."`
	NoTests   bool     `json:"no_tests,omitempty" xor:"tests" help:"Not in tests."`
	OnlyTests bool     `json:"only_tests,omitempty" xor:"tests" help:"Only in tests."`
}

// Scope says which code of which checkout a question is about.
type Scope struct {
	Filter
	Rev     string `json:"rev,omitempty" placeholder:"REV" help:"Read this commit, with no checkout."`
	Changed string `json:"changed,omitempty" placeholder:"BASE" help:"Only what was added or changed since the merge base with BASE."`
	NoSync  bool   `json:"-" help:"Do not look for changes first."`
}
