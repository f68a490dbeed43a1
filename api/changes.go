package api

// ChangeOptions say which change a question is about, besides its base.
type ChangeOptions struct {
	// Limit is the most results to give. By default there is no limit, except for tests.
	Limit int
	Filter
	// Staged takes what is staged in place of the working tree. The default base is then HEAD.
	Staged bool
}

// Ends says which trees were compared.
type Ends struct {
	// Base is the base as it was named, or the default branch.
	Base string `json:"base"`
	// From and To are commits. To is empty for the working tree, and for what is staged.
	From   string `json:"from"`
	To     string `json:"to,omitempty"`
	Staged bool   `json:"staged,omitempty"`
}

// Examined says what was looked at.
type Examined struct {
	// Files counts the files that differ.
	Files int `json:"files"`
	// Names counts the names and the files that are gone or declared differently, and Uses their uses that were judged.
	Names int `json:"names"`
	Uses  int `json:"uses"`
	// Tests counts the tests of the repository, if they were looked at.
	Tests int `json:"tests"`
}

// Check is what a change has broken.
type Check struct {
	Standing
	Ends
	// Problems has the certain ones first. Certain counts those, also beyond the limit.
	Problems []Problem `json:"problems"`
	Certain  int       `json:"certain"`
	Examined Examined  `json:"examined"`
	Gaps
}

// These are the sorts of problems.
const (
	// Gone is a use of something that was removed or renamed.
	Gone = "gone"
	// Arguments is a call that no longer fits the parameters.
	Arguments = "arguments"
	// Unimplemented is a type that lacks a method of its interface.
	Unimplemented = "unimplemented"
)

// Problem is a line that a change has broken, or may have.
type Problem struct {
	Line
	// Problem is "gone", "arguments" or "unimplemented", and Message says it in a sentence.
	Problem string `json:"problem"`
	Message string `json:"message"`
	Certain bool   `json:"certain"`
	// Cause is what is gone, as it was. Otherwise it is the function, or the method that is required, as that is now.
	Cause Place `json:"cause"`
}

// TestOptions say which tests are listed.
type TestOptions struct {
	// The filter is about the tests, and the default limit is 20.
	ChangeOptions
	// All lists every test that may load the changed code.
	All bool
}

// Tests are the tests to run after a change, the likeliest to fail first. Total counts those that may load the changed
// code. In a very large repository it may be too high, unless all were asked for.
type Tests struct {
	Standing
	Ends
	Results []Test `json:"results"`
	// Commands run the listed tests.
	Commands []Command `json:"commands"`
	// Unrun has the files of listed tests for which no runner is known.
	Unrun []string `json:"unrun"`
	// Widened has the changed files whose effect cannot be followed, so that any test may fail.
	Widened  []Note   `json:"widened"`
	Examined Examined `json:"examined"`
}

// Test is a test to run.
type Test struct {
	Place
	// Test is what its runner calls it.
	Test   string `json:"test"`
	Reason string `json:"reason"`
	// Via leads from what the test uses to what has changed. It is empty if no such way was found.
	Via []Place `json:"via"`
}

// Command is a program with its arguments, and the folder to run it in.
type Command struct {
	Dir  string   `json:"dir"`
	Argv []string `json:"argv"`
}
