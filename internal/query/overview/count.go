package overview

// This file estimates how many files use each declaration, and so which matter most.
//
// To resolve every use would take many seconds in a large repository, and an order needs less. So each use counts for
// the nearest declarations of its name, and they share it. In "errors.New(…)", the nearest is a New in a folder or a
// file called errors. In "pool.Close()", it is a method Close of the same file, or of the same folder, or else any.

import (
	"cmp"
	"math"
	"slices"

	"github.com/vidx/vidx/internal/tree/source"
)

// nearness says how likely a use means a declaration.
type nearness int

const (
	unrelated nearness = iota
	anywhere
	sameFolder
	sameFile
	spelledOut
)

// nextToEntry is how many files more it counts for if a main program or a list of routes uses a declaration.
const nextToEntry = 5

// count adds each use of a name to the declarations that it most likely means.
func (n *namesakes) count() {
	if len(n.declarations) == 0 {
		return
	}
	near := n.nearby()
	var far []farUses
	var nearest []*declaration
	for _, u := range n.uses {
		var best nearness
		best, nearest = u.nearest(near(u), nearest[:0])
		if best > anywhere {
			for _, d := range nearest {
				d.addShare(u.credit(best, u.in == d.in), len(nearest))
			}
			continue
		}
		i := slices.IndexFunc(far, func(f farUses) bool { return f.first.isAlikeFromAfar(u) })
		if i < 0 {
			i = len(far)
			far = append(far, farUses{first: u})
		}
		far[i].addShare(u.credit(anywhere, false), 1)
	}
	for _, f := range far {
		_, nearest = f.first.nearest(n.declarations, nearest[:0])
		f.weight /= float64(max(len(nearest), 1)) // What many files declare alike, such as NULL, tells little of any.
		for _, d := range nearest {
			d.addShare(f.credit, len(nearest))
		}
	}
}

// farUses are uses that no declaration is near to, and that may all mean the same ones.
type farUses struct {
	first use
	credit
}

func (u use) isAlikeFromAfar(other use) bool {
	isAlike := u.form == other.form && u.in.hasFacts == other.in.hasFacts && u.in.role == other.in.role
	return isAlike && u.in.Language == other.in.Language
}

// nearby returns a function that gives at least those declarations which are near to a use. A common name in a large
// repository has thousands, too many to try for each use.
func (n *namesakes) nearby() func(use) []*declaration {
	const few = 16
	if len(n.declarations) <= few {
		return func(use) []*declaration { return n.declarations }
	}
	byFolder, byQualifier := map[string][]*declaration{}, map[string][]*declaration{}
	for _, d := range n.declarations {
		byFolder[d.in.folder] = append(byFolder[d.in.folder], d)
		for _, name := range slices.Compact(slices.Clone(d.qualifiers())) {
			byQualifier[name] = append(byQualifier[name], d)
		}
	}
	return func(u use) []*declaration {
		spelled := byQualifier[u.qualifier]
		if slices.ContainsFunc(spelled, func(d *declaration) bool { return u.nearnessTo(d) == spelledOut }) {
			return spelled
		}
		return byFolder[u.in.folder]
	}
}

// qualifiers returns what may stand before the name.
func (d *declaration) qualifiers() []string {
	if d.owner != "" {
		return []string{d.owner}
	}
	return d.in.modules
}

// nearest appends those of some declarations that a use most likely means.
func (u use) nearest(among, found []*declaration) (nearness, []*declaration) {
	best := anywhere
	for _, d := range among {
		near := u.nearnessTo(d)
		if near > best {
			best, found = near, found[:0]
		}
		if near == best {
			found = append(found, d)
		}
	}
	return best, found
}

// credit is what uses count for. usedBy counts files. In weight, one counts for more the more often it has the name.
type credit struct{ usedBy, weight float64 }

func (c *credit) addShare(whole credit, sharers int) {
	c.usedBy += whole.usedBy / float64(sharers)
	c.weight += whole.weight / float64(sharers)
}

func (u use) credit(near nearness, isInSameFile bool) credit {
	files := u.worth(near, isInSameFile)
	weight := 1 + math.Log2(float64(u.times))/2
	if u.in.hasEntry && !isInSameFile && u.in.isProduct() {
		weight += nextToEntry
	}
	return credit{usedBy: files, weight: files * weight}
}

func (u use) nearnessTo(d *declaration) nearness {
	switch {
	case d.isPrivate && u.in != d.in:
		return unrelated
	case u.spellsOut(d):
		return spelledOut
	case u.form == moduleMember, u.form == valueMember && d.owner == "":
		return unrelated
	case u.in == d.in:
		return sameFile
	case !u.mayLeaveFileFor(d):
		return unrelated
	case u.in.folder == d.in.folder:
		return sameFolder
	case u.form == packageName:
		return unrelated
	default:
		return anywhere
	}
}

// spellsOut reports whether a use names the type or the module of a declaration.
func (u use) spellsOut(d *declaration) bool {
	fitsForm := d.owner != "" || u.form != valueMember
	return u.qualifier != "" && fitsForm && slices.Contains(d.qualifiers(), u.qualifier)
}

func (u use) mayLeaveFileFor(d *declaration) bool {
	switch {
	case u.form == fileName:
		return false
	case u.in.hasFacts != d.in.hasFacts, u.form == word && u.in.Language != d.in.Language:
		return false // They are in different languages.
	case d.in.role <= source.Test && u.in.role > source.Test:
		return false // The product does not use its tests.
	default:
		return d.owner == "" || u.form == valueMember || u.form == word
	}
}

// worth returns how many files a use counts for.
func (u use) worth(near nearness, isInSameFile bool) float64 {
	mayBeForeign := u.form == valueMember || u.form == word // Libraries have a get and an add too.
	switch {
	case isInSameFile:
		return 0.1
	case near == anywhere && mayBeForeign:
		return 0.05 // A sample lacks as many of the other declarations as of the uses, so this is not scaled.
	case near == sameFolder && mayBeForeign:
		return 0.5 * u.in.standsFor
	default:
		return u.in.standsFor
	}
}

// byImportance sorts declarations so that a map is best filled from the start. Each counts for less the more of its
// file and its folder come before it, so that a map shows many parts and not all of one.
func byImportance(declarations []*declaration) []*declaration {
	type ranked struct {
		*declaration
		worth float64
		index int
	}
	all := make([]ranked, len(declarations))
	for i, d := range declarations {
		all[i] = ranked{d, d.worth(), i}
	}
	byWorth := func(a, b ranked) int { return cmp.Or(cmp.Compare(b.worth, a.worth), a.index-b.index) }
	slices.SortFunc(all, byWorth)
	inFile, inFolder := map[*origin]float64{}, map[string]float64{}
	for i, r := range all {
		all[i].worth /= 1 + inFile[r.in]/4 + inFolder[r.in.folder]/16
		inFile[r.in]++
		inFolder[r.in.folder]++
	}
	slices.SortFunc(all, byWorth)
	for i, r := range all {
		declarations[i] = r.declaration
	}
	return declarations
}

// worth is higher for a type than for a function with as many users.
func (d *declaration) worth() float64 {
	const unused = 0.1
	byCategory := [...]float64{value: 0.3, section: 1, function: 1, typeName: 1.5}
	return (unused + d.weight) * byCategory[d.category]
}

func (d *declaration) users() int { return int(math.Round(d.usedBy)) }
