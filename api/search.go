package api

// SearchOptions say how to search.
type SearchOptions struct {
	// Limit is the number of results. It is 10 by default.
	Limit int
	// Mode is "hybrid", which is the default, "semantic" or "keyword".
	Mode string
	// Vectors says how near vectors are found: "auto", which is the default, "graph" or "exact".
	Vectors string

	Scope
	// Generated searches generated files too. They have no vectors, so only keywords find them.
	Generated bool
	// Explain gives each result its Reasons.
	Explain bool

	// Shared searches the shared index. Paths are then from the root of each repository.
	Shared bool
	// Repos limits a search of the shared index to these repositories.
	Repos []string
}

// Results are the answer to a query, best first.
type Results struct {
	Query string `json:"query"`
	// Fresh means that the index matches the working tree and no chunk is pending. With
	// SearchOptions.Paths it speaks only of the files there, since no others can be results.
	Fresh   bool `json:"fresh"`
	Pending int  `json:"pending"`
	// Weak means that the repository probably has no good answer, so the results are only the nearest things to one.
	Weak bool `json:"weak"`
	// Unknown has the identifiers in the query that occur nowhere in the repository.
	Unknown  []string `json:"unknown"`
	Results  []Result `json:"results"`
	Warnings []string `json:"warnings"`
}

// Result is an element, such as a function. A long element has several chunks, and
// Place and Text are then those of the chunk that answers the query best.
type Result struct {
	Place
	Score       float64 `json:"score"`
	Text        string  `json:"text"`
	Description string  `json:"description"`
	Element     Extent  `json:"element"`
	// Excerpt has the few lines that show why it was found, from any of its chunks.
	Excerpt []ExcerptLine `json:"excerpt"`
	// Also has the other places of the same code.
	Also    []Place  `json:"also"`
	Reasons []Reason `json:"reasons,omitempty"`
}

// ExcerptLine is a line of a result. A long one is shortened around its first match.
type ExcerptLine struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Extent says where the whole of a result stands.
type Extent struct {
	// StartLine and EndLine span all of its chunks. The methods of a type are elements of their own.
	StartLine int `json:"start_line"`
	EndLine   int `json:"end_line"`
	// Line is the number of the line that declares it, and Declaration is the text of that line.
	Line        int    `json:"line"`
	Declaration string `json:"declaration"`
}

// Reason is what one ranking signal adds to a score.
type Reason struct {
	Rule  string  `json:"rule"`
	Score float64 `json:"score"`
}
