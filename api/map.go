package api

// MapOptions say what is on a map.
type MapOptions struct {
	// The filters say what is on the map, and the limit is one on its elements. Uses count wherever they are.
	ListOptions
	// Tokens is the most that the map may cost a language model as "vidx map" prints it. The default is 2,000.
	Tokens int
}

// Map is the structure of some files, as far as it fits into a budget. Its Total is the number of those files.
type Map struct {
	Standing
	// Complete means that nothing was left out for lack of room.
	Complete bool        `json:"complete"`
	Folders  []MapFolder `json:"folders"`
}

// MapFolder is a folder on a map. The root is ".".
type MapFolder struct {
	Path string `json:"path"`
	// Total counts the files in it and in the folders below it. Files has some of those that are right in it.
	Total int       `json:"total"`
	Files []MapFile `json:"files"`
}

// MapFile is a file on a map, with its most used elements in the order of their lines.
type MapFile struct {
	Path     string       `json:"path"`
	Elements []MapElement `json:"elements"`
}

// MapElement is an element on a map.
type MapElement struct {
	Place
	// Line is where its name stands, and Signature is its head on one line.
	Line      int    `json:"line"`
	Signature string `json:"signature"`
	// Depth is the number of elements on the map that enclose it.
	Depth int `json:"depth"`
	// UsedBy is an estimate of how many files use it.
	UsedBy int `json:"used_by"`
}
