package api

// Place is where a chunk or an element stands. An element has the id of its first chunk.
type Place struct {
	ID        string `json:"id"`
	Path      string `json:"path"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
	Language  string `json:"language"`
	Kind      string `json:"kind"`
	Name      string `json:"name"`
	Symbol    string `json:"symbol"`
	// Dependency is the name and the version of an installed package. The path of a place in one is absolute.
	Dependency string `json:"dependency,omitempty"`
	// Repo and Commit are set for a place in the shared index.
	Repo   string `json:"repo,omitempty"`
	Commit string `json:"commit,omitempty"`
}

// ListOptions say what a list of code is about.
type ListOptions struct {
	Scope
	// Limit is the most results to give. By default there is no limit.
	Limit int
	// ExactColumn makes it an error if PATH:LINE:COLUMN is on no name. By default that means the element around it.
	ExactColumn bool
}

// Standing is what every list of code says besides its results.
type Standing struct {
	// Fresh means that the index matches the working tree.
	Fresh bool `json:"fresh"`
	// Total is the number of results there would be without a limit.
	Total    int      `json:"total"`
	Warnings []string `json:"warnings"`
}

// Gaps is what could matter to an answer, and was not read for it.
type Gaps struct {
	// Unread has the skipped files that have what is looked for or may have it, the submodules, and the folders whose
	// files are excluded or not checked out.
	Unread []Note `json:"unread"`
	// Skipped is their number.
	Skipped int `json:"skipped"`
}

// Line is a line of code that was found.
type Line struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Column is where the match starts. It counts bytes, from 1.
	Column int    `json:"column"`
	Text   string `json:"text"`
	// Within is the innermost element around the line, with all of its lines. Outside any element it has no name.
	Within Place `json:"within"`
}

// Definitions are the elements that have a name, the most likely first.
type Definitions struct {
	Standing
	Definitions []Definition `json:"definitions"`
	// Suggestions has near names if nothing has the one that was given.
	Suggestions []string `json:"suggestions"`
}

// Definition is a whole element. Its place and its text include its doc comment and its members.
type Definition struct {
	Place
	// Line is where its name stands.
	Line int    `json:"line"`
	Text string `json:"text"`
	// Members has the line that names each element right inside a very long one, so that it can be shown in outline.
	Members []Line `json:"-"`
}

// GrepOptions say how lines are matched.
type GrepOptions struct {
	// The kinds, and whether a line is in a test or has changed, are judged by the element or the chunk around it.
	ListOptions
	// Fixed takes the pattern as plain text, and not as a regular expression.
	Fixed      bool
	IgnoreCase bool
	// Word lets no letter, digit or underscore stand right before or after a match.
	Word bool
	// Invert gives the lines that do not match.
	Invert bool
	// Before and After are the numbers of lines to give around each match.
	Before, After int
	// LinesOnly leaves Within empty, which saves time if many files match.
	LinesOnly bool
	// EachFile, if it is set, is called with the matches of one file after another, and Results stays empty. So a
	// pattern that is on millions of lines takes little memory. The index is held open meanwhile.
	EachFile func([]Match)
}

// Matches are the lines that match a pattern, by path and line.
type Matches struct {
	Standing
	// Files is the number of files with a match, also beyond the limit.
	Files   int     `json:"files"`
	Results []Match `json:"results"`
	Gaps
}

// Match is a line that matches.
type Match struct {
	Line
	// Before and After are the lines around it, as far as they are not given with another match.
	Before []string `json:"before,omitempty"`
	After  []string `json:"after,omitempty"`
}
