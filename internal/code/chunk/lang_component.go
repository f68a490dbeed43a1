package chunk

// This file reads the components of Vue, Svelte and Astro: markup with scripts inside it.

import (
	"context"
	"strings"
)

func componentLanguages() []language {
	return []language{
		{
			name:       "vue",
			extensions: []string{".vue"},
			parser:     componentParser{scriptLanguage: "javascript", needsSetup: true},
		},
		{name: "svelte", extensions: []string{".svelte"}, parser: componentParser{scriptLanguage: "javascript"}},
		{
			name:       "astro",
			extensions: []string{".astro"},
			parser:     componentParser{scriptLanguage: "typescript", hasFrontMatter: true},
		},
	}
}

// componentParser finds the elements in a component's scripts. The markup and the styles become blocks.
type componentParser struct {
	scriptLanguage string // This is the language of a script that names none.
	hasFrontMatter bool   // The file may start with a script between two lines of "---".
	needsSetup     bool   // The markup sees the names in a script only if that has the attribute "setup".
}

// script is the code between two offsets.
type script struct {
	start, end int
	language   string
}

func (p componentParser) parse(ctx context.Context, f *file) []element {
	var elements []element
	scripts := p.scripts(f.text)
	for _, s := range scripts {
		found := parsePart(ctx, languages().byName[s.language].parser, f, s.start, s.end)
		firstLine := f.lineAt(s.start)
		if len(found) > 0 && found[0].kind == kindImport && found[0].from == firstLine+1 {
			found[0].from = firstLine // The line that opens the script is not worth a chunk of its own.
		}
		elements = append(elements, found...)
	}
	// If a script could not be parsed, the file is better searched as text.
	if f.facts != nil && f.note == "" {
		p.readMarkup(f, scripts)
	}
	return elements
}

//nolint:gochecknoglobals // They never change, and are compiled on first use.
var (
	frontMatter = newLazyRegexp(`(?s)^\s*(?:<!--.*?-->\s*)*---(.*?)\n[ \t]*---`)
	// commentOrScriptTag has the attributes of the tag in its group. A quoted value may hold a ">".
	commentOrScriptTag = newLazyRegexp(`(?s)<!--.*?-->|<script((?:\s(?:"[^"]*"|'[^']*'|[^"'>])*)?)>`)
	languageAttribute  = newLazyRegexp(`\s(?:lang|type)\s*=\s*["']?(?:text/|application/)?([\w+/-]+)`)
)

// scripts returns the scripts of a component that are in JavaScript or TypeScript.
func (p componentParser) scripts(text string) []script {
	var scripts []script
	offset := 0
	if p.hasFrontMatter {
		found := frontMatter().FindStringSubmatchIndex(text)
		if found != nil {
			scripts = append(scripts, script{start: found[2], end: found[3], language: p.scriptLanguage})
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
		s := script{start: offset, end: offset + len(code), language: p.languageOf(rest[tag[2]:tag[3]])}
		if s.language != "" {
			scripts = append(scripts, s)
		}
		offset = s.end
	}
}

// languageOf returns the language that a script's attributes name. It is empty for data, such as JSON.
func (p componentParser) languageOf(attributes string) string {
	language := p.scriptLanguage
	for _, attribute := range languageAttribute().FindAllStringSubmatch(attributes, -1) {
		switch strings.ToLower(attribute[1]) {
		case "ts", "typescript":
			language = "typescript"
		case "tsx":
			language = "tsx"
		case "js", "jsx", "javascript", "babel":
			language = "javascript"
		case "module":
			// This says how the script is loaded.
		default:
			return ""
		}
	}
	return language
}
