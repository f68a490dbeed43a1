package tree

import (
	"sort"

	"github.com/vidx/vidx/internal/code/syntax"
)

// beforeLoop lets each variable that a loop assigns to hold anything. Code is read in the order of its text, but a loop
// runs its first lines again after its last.
func (r *Reader) beforeLoop(loop *syntax.Node) {
	if r.Reparses > 0 {
		return
	}
	start, end := loop.Offsets()
	if end > r.loopEnd {
		r.assigned, r.loopEnd = r.assigned[:0], end
		r.findAssigned(loop, false, r.depth)
	}
	first := sort.Search(len(r.assigned), func(i int) bool { return r.assigned[i].Offset >= start })
	for i := first; i < len(r.assigned) && r.assigned[i].Offset < end; i++ {
		r.Reassign(r.assigned[i].Text, unknown)
	}
}

// findAssigned notes the names on the left of assignments.
func (r *Reader) findAssigned(n *syntax.Node, isLeft bool, depth int) {
	if depth >= maxDepth {
		return
	}
	isLeft = isLeft && r.bindsVariables(n)
	if isLeft {
		r.assigned = append(r.assigned, r.Word(n))
	}
	for _, part := range n.Children() {
		startsLeft := n.Is(r.rules.Assignments...) && part == n.Field("left")
		r.findAssigned(part, isLeft || startsLeft, depth+1)
	}
}

// bindsVariables reports whether a node is a pattern of variables. In "a.b = c", no variable is assigned to.
func (r *Reader) bindsVariables(n *syntax.Node) bool {
	return r.rules.Patterns[n.Type()] != nil && !n.Field("object").Exists() && !n.Field("receiver").Exists()
}
