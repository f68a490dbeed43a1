package component

import (
	"context"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/lang/javascript"
)

// parser finds the elements in a component's scripts. The markup and the styles become blocks.
type parser struct {
	script         element.Parser // It reads a script that names no language.
	hasFrontMatter bool           // The file may start with a script between two lines of "---".
	needsSetup     bool           // The markup sees the names in a script only if that has the attribute "setup".
}

// script is the code between two offsets.
type script struct {
	start, end int
	parser     element.Parser
}

func (p parser) Parse(ctx context.Context, f *element.File) []element.Element {
	var elements []element.Element
	scripts := p.scripts(f.Text)
	for _, s := range scripts {
		found := element.ParsePart(ctx, s.parser, f, s.start, s.end)
		firstLine := f.LineAt(s.start)
		if len(found) > 0 && found[0].Kind == element.Import && found[0].From == firstLine+1 {
			found[0].From = firstLine // The line that opens the script is not worth a chunk of its own.
		}
		elements = append(elements, withoutDefaultExport(found)...)
	}
	// The component has all the lines of the file, and no chunk.
	whole := element.Element{Kind: element.Component, Name: element.Unnamed, NameAt: f.Range(0, 1), Shares: true}
	whole.From, whole.To = f.Trim(0, f.LineCount())
	whole.Line = whole.From
	if whole.From < whole.To {
		elements = slices.Insert(elements, 0, whole)
	}
	// If a script could not be parsed, the file is better searched as text.
	if f.Facts != nil && f.Note == "" {
		p.addMarkup(f, scripts)
	}
	return elements
}

// withoutDefaultExport leaves only the members of a script's default export, which is the component itself.
func withoutDefaultExport(elements []element.Element) []element.Element {
	for i, e := range elements {
		elements[i].IsGroup = e.IsGroup || e.Name == element.Unnamed
	}
	return elements
}

//nolint:gochecknoglobals // They never change, and are compiled on first use.
var (
	frontMatter = element.NewLazyRegexp(`(?s)^\s*(?:<!--.*?-->\s*)*---(.*?)\n[ \t]*---`)
	// commentOrScriptTag has the attributes of the tag in its group. A quoted value may hold a ">".
	commentOrScriptTag = element.NewLazyRegexp(`(?s)<!--.*?-->|<script((?:\s(?:"[^"]*"|'[^']*'|[^"'>])*)?)>`)
	languageAttribute  = element.NewLazyRegexp(`\s(?:lang|type)\s*=\s*["']?(?:text/|application/)?([\w+/-]+)`)
)

// scripts returns the scripts of a component that are in JavaScript or TypeScript.
func (p parser) scripts(text string) []script {
	var scripts []script
	offset := 0
	if p.hasFrontMatter {
		found := frontMatter().FindStringSubmatchIndex(text)
		if found != nil {
			scripts = append(scripts, script{start: found[2], end: found[3], parser: p.script})
			offset = found[1]
		}
	}
	for {
		rest := text[offset:]
		tag := commentOrScriptTag().FindStringSubmatchIndex(rest)
		if tag == nil {
			return scripts
		}
		offset += tag[1]
		isComment := tag[2] < 0
		if isComment || strings.HasSuffix(rest[:tag[1]], "/>") {
			continue
		}
		code, _, _ := strings.Cut(text[offset:], "</script")
		s := script{start: offset, end: offset + len(code), parser: p.parserFor(rest[tag[2]:tag[3]])}
		if s.parser != nil {
			scripts = append(scripts, s)
		}
		offset = s.end
	}
}

// parserFor returns the parser of the language that a script's attributes name. It is nil for data, such as JSON.
func (p parser) parserFor(attributes string) element.Parser {
	chosen := p.script
	for _, attribute := range languageAttribute().FindAllStringSubmatch(attributes, -1) {
		switch strings.ToLower(attribute[1]) {
		case "ts", "typescript":
			chosen = javascript.TypeScript()
		case "tsx":
			chosen = javascript.TSX()
		case "js", "jsx", "javascript", "babel":
			chosen = javascript.JavaScript()
		case "module":
			// This says how the script is loaded.
		default:
			return nil
		}
	}
	return chosen
}
