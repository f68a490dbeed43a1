package api

// Relation says what a question about references looks for.
type Relation string

// These are the relations.
const (
	// Refs are all the uses of a name, with its imports.
	Refs Relation = "refs"
	// Callers are the calls of a function, and the constructions of a type.
	Callers Relation = "callers"
	// Callees are the calls that an element makes.
	Callees Relation = "callees"
	// Impls are the subtypes of a type, and the methods that override or implement a method.
	Impls Relation = "impls"
)

// ReferenceOptions say how far references are followed.
type ReferenceOptions struct {
	// The filters apply to the results, and not to the target or to the way that leads to them.
	ListOptions
	// Depth above 1 also gives the callers of the callers, or the callees of the callees, and so on.
	Depth int
	// CertainOnly counts the possible results without listing them.
	CertainOnly bool
	// CountMentions counts the mentions without listing them.
	CountMentions bool
}

// References are the places that have a relation to a target. The certain ones come first.
type References struct {
	Standing
	// Targets has the elements that the target stands for. It is empty if nothing has its name.
	Targets []Place     `json:"targets"`
	Results []Reference `json:"results"`
	// Possible is the number of results that are not certain, whether they are listed or not.
	Possible int `json:"possible"`
	// Mentions are the other places where the target's name stands as a whole word and may mean it, as in strings,
	// comments, prose and data. The limit applies to them too, and TotalMentions counts all.
	Mentions      []Line `json:"mentions"`
	TotalMentions int    `json:"total_mentions"`
	// Implicit has each reason to think that code outside the repository, such as a framework, uses the target.
	Implicit []string `json:"implicit"`
	Gaps
	// Suggestions has near names if nothing has the one that was given.
	Suggestions []string `json:"suggestions"`
}

// Reference is a line on which a name stands. For Impls, that is the name of the subtype or the override.
type Reference struct {
	Line
	Name string `json:"name"`
	// Certain means that scopes, imports or declared types lead from the name to the target.
	Certain bool `json:"certain"`
	// Reason says why it is not certain: "overload", "interface", "value", "string", "route", "template",
	// "name", "text" or "outside".
	Reason string `json:"reason"`
	// Target is what the name refers to. It is nil if that is outside the repository, or may be any of several.
	Target *Place `json:"target"`
	// Depth is 1 for a direct result, 2 for one that leads to a direct result, and so on.
	Depth int `json:"depth"`
	// Test means that the line is in a test.
	Test bool `json:"test"`
}
