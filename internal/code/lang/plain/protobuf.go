package plain

import (
	"regexp"
	"strings"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/lang"
	"github.com/vidx/vidx/internal/code/literal"
)

// protobufFields returns the fields of the messages and the values of the enums.
func protobufFields(text string) []lang.Key {
	code := element.Mask(text)
	for _, part := range literal.Parts(text, nil) {
		code.Blank(part.Start, part.End)
	}
	token := regexp.MustCompile(`\b(?:message|enum)\s+(\w+)\s*\{|(\w+)\s*=\s*-?\d\w*\s*[;\[]|\boption\b[^;{]*|[{}\n]`)
	var fields []lang.Key
	owners := []string{""} // Braces that are no message's, such as those of a oneof, repeat the owner.
	line := 1
	for _, groups := range token.FindAllSubmatch(code, -1) {
		owner, match := owners[len(owners)-1], string(groups[0])
		switch {
		case groups[1] != nil:
			owners = append(owners, strings.TrimPrefix(owner+"."+string(groups[1]), "."))
		case groups[2] != nil && owner != "":
			name := owner + "." + string(groups[2])
			fields = append(fields, lang.Key{Path: name, Line: line, End: line, IsField: true})
		case match == "{":
			owners = append(owners, owner)
		case match == "}":
			owners = owners[:max(len(owners)-1, 1)]
		}
		line += strings.Count(match, "\n")
	}
	return fields
}
