package facts

// This file turns facts into bytes and back. A question may read a thousand files, so the layout is plain:
//
//	the number of the layout, made negative
//	the length of the names, and the names with a NUL between them
//	for the declarations, expressions, uses and links in turn: their count, and then each field of all of them
//	the length of the decorators, and a line of them for each declaration up to the last that has any
//	the length of the locals, and the locals
//
// Every number is a signed varint. A field is stored as a column, because like numbers together compress to half the
// size. Lines are stored as the difference to the one before, and an expression's parts as their distance from it.

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
)

// ErrMalformed means that some bytes are not what Encode writes.
var ErrMalformed = errors.New("the stored references are malformed")

// ErrOtherLayout means that another release has written some bytes. The next sync parses their file again.
var ErrOtherLayout = errors.New("the stored references are those of another release")

// layout goes up with any change to what is written. It is stored negative, since layout 1 started with a length.
const layout = 3

// Encode returns the bytes that are stored for a file. It returns nil for nil.
func (f *File) Encode() []byte {
	if f == nil {
		return nil
	}
	c := &codec{}
	c.number(-layout)
	c.text(strings.Join(f.Names, "\x00"))
	f.transfer(c)
	var decorators strings.Builder
	for _, d := range f.Decls {
		decorators.WriteString(strings.Join(d.Decorators, " ") + "\n")
	}
	c.text(strings.TrimRight(decorators.String(), "\n"))
	c.text(f.Locals)
	return c.data
}

// Decode returns the file that Encode was called on.
func Decode(data []byte) (*File, error) {
	c := &codec{data: data, reading: true}
	if c.number(0) != -layout && !c.failed {
		return nil, ErrOtherLayout
	}
	f := &File{Names: strings.Split(c.text(""), "\x00")}
	f.transfer(c)
	decorators := strings.Split(c.text(""), "\n")
	f.Locals = c.text("")
	if c.failed || c.at < len(data) || len(decorators) > len(f.Decls) || !f.isValid() {
		return nil, ErrMalformed
	}
	for i, line := range decorators {
		if line != "" {
			f.Decls[i].Decorators = strings.Split(line, " ")
		}
	}
	return f, nil
}

// transfer writes or reads all but the texts. One function does both, so that they cannot disagree.
func (f *File) transfer(c *codec) {
	f.Decls = rows(c, f.Decls)
	column(c, f.Decls, func(d *Decl) *Kind { return &d.Kind }, plain)
	column(c, f.Decls, func(d *Decl) *Flags { return &d.Flags }, plain)
	column(c, f.Decls, func(d *Decl) *NameID { return &d.Name }, fromPrevious)
	column(c, f.Decls, func(d *Decl) *int32 { return &d.Line }, fromPrevious)
	column(c, f.Decls, func(d *Decl) *DeclID { return &d.Parent }, fromPrevious)
	column(c, f.Decls, func(d *Decl) *ExprID { return &d.Value }, plain)
	column(c, f.Decls, func(d *Decl) *ExprID { return &d.Bases }, plain)
	column(c, f.Decls, func(d *Decl) *ExprID { return &d.Params }, plain)
	column(c, f.Decls, func(d *Decl) *ExprID { return &d.Wraps }, plain)
	column(c, f.Decls, func(d *Decl) *int32 { return &d.Optional }, plain)

	f.Exprs = rows(c, f.Exprs)
	column(c, f.Exprs, func(e *Expr) *Op { return &e.Op }, plain)
	column(c, f.Exprs, func(e *Expr) *NameID { return &e.Name }, plain)
	column(c, f.Exprs, func(e *Expr) *ExprID { return &e.X }, fromIndex)
	column(c, f.Exprs, func(e *Expr) *ExprID { return &e.Y }, plain)
	column(c, f.Exprs, func(e *Expr) *int32 { return &e.N }, plain)

	f.Uses = rows(c, f.Uses)
	column(c, f.Uses, func(u *Use) *int32 { return &u.Line }, fromPrevious)
	column(c, f.Uses, func(u *Use) *int32 { return &u.Column }, plain)
	column(c, f.Uses, func(u *Use) *ExprID { return &u.Expr }, plain)
	column(c, f.Uses, func(u *Use) *Role { return &u.Role }, plain)

	f.Links = rows(c, f.Links)
	column(c, f.Links, func(l *Link) *int32 { return &l.Element }, fromPrevious)
	column(c, f.Links, func(l *Link) *DeclID { return &l.Decl }, fromPrevious)
}

// codec appends numbers to its data, or reads them from there.
type codec struct {
	data    []byte
	at      int // So many bytes have been read.
	reading bool
	failed  bool
}

// number writes a number and returns it, or returns the one that it reads.
func (c *codec) number(n int64) int64 {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, n)
		return n
	}
	n, size := binary.Varint(c.data[c.at:])
	if size <= 0 {
		c.failed = true
		return 0
	}
	c.at += size
	return n
}

// count is number for a count of things that take at least a byte each.
func (c *codec) count(n int) int {
	count := c.number(int64(n))
	if c.reading && (count < 0 || count > int64(len(c.data)-c.at)) {
		c.failed = true
		return 0
	}
	return int(count)
}

// text is number for a string.
func (c *codec) text(s string) string {
	length := c.count(len(s))
	if !c.reading {
		c.data = append(c.data, s...)
		return s
	}
	c.at += length
	return string(c.data[c.at-length : c.at])
}

// rows transfers the length of a table.
func rows[Row any](c *codec, table []Row) []Row {
	count := c.count(len(table))
	if c.reading {
		table = make([]Row, count)
		clear(table) // Memory that is read before it is written takes the kernel two faults for each page.
	}
	return table
}

// origin says what the numbers of a column are counted from.
type origin int

const (
	plain origin = iota
	fromPrevious
	fromIndex
)

// column transfers one field of all the rows of a table.
func column[Row any, Number ~uint8 | ~uint16 | ~int32](c *codec, table []Row, field func(*Row) *Number, from origin) {
	var base int64
	for i := range table {
		if from == fromIndex {
			base = int64(i)
		}
		number := field(&table[i])
		if c.reading && c.at < len(c.data) && c.data[c.at] < 0x80 { // Most take one byte, and need no call.
			*number = Number(base + shortVarint(c.data[c.at]))
			c.at++
		} else {
			*number = Number(base + c.number(int64(*number)-base))
		}
		if from == fromPrevious {
			base = int64(*number)
		}
	}
}

// shortVarint is binary.Varint for a number that takes one byte. The lowest bit is the sign.
func shortVarint(encoded byte) int64 {
	size, sign := int64(encoded>>1), int64(encoded&1)
	return size ^ -sign
}

// isValid reports whether every number can be used as an index, and following parents or parts comes to an end.
func (f *File) isValid() bool {
	if len(f.Decls) == 0 || len(f.Exprs) == 0 || f.Exprs[0] != (Expr{}) {
		return false
	}
	for i, d := range f.Decls {
		exprsExist := below(len(f.Exprs), d.Value, d.Bases, d.Params, d.Wraps)
		if !exprsExist || !below(len(f.Names), d.Name) || !below(max(i, 1), d.Parent) {
			return false
		}
	}
	for i, e := range f.Exprs {
		if !below(max(i, 1), e.X, e.Y) || !below(len(f.Names), e.Name) || !f.hasValidNumber(e) {
			return false
		}
	}
	for _, use := range f.Uses {
		if !below(len(f.Exprs), use.Expr) {
			return false
		}
	}
	leadsNowhere := func(l Link) bool { return l.Element < 0 || !below(len(f.Decls), l.Decl) }
	return !slices.ContainsFunc(f.Links, leadsNowhere)
}

func (f *File) hasValidNumber(e Expr) bool {
	switch e.Op {
	case OpName, OpDecl, OpImport, OpSelf, OpSuper:
		return below(len(f.Decls), e.N)
	default:
		return e.N >= 0
	}
}

func below[Number ~int32](limit int, numbers ...Number) bool {
	for _, n := range numbers {
		if n < 0 || int(n) >= limit {
			return false
		}
	}
	return true
}
