// Package data has the formats whose keys are elements: JSON, YAML and TOML. Their files are cut into blocks, and the
// keys are read only when somebody asks, so that a large file adds nothing to the index.
package data

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/tidwall/jsonc"
	"go.yaml.in/yaml/v3"

	"github.com/vidx/vidx/internal/code/lang"
)

// Languages returns the formats.
func Languages() []lang.Language {
	return []lang.Language{
		{Name: "json", Extensions: []string{".json", ".jsonc", ".jsonl"}, Keys: jsonKeys},
		{Name: "toml", Extensions: []string{".toml"}, Keys: tomlKeys},
		{Name: "yaml", Extensions: []string{".yaml", ".yml"}, Keys: yamlKeys},
	}
}

// mostLevels bounds the stack, and the length of a key's path.
const mostLevels = 32

func below(path, key string) string { return strings.TrimPrefix(path+"."+key, ".") }

// jsonKeys returns the keys before the first error. It allows comments.
func jsonKeys(text string) []lang.Key {
	plain := bytes.NewReader(jsonc.ToJSON([]byte(text)))
	r := jsonReader{text: text, decoder: json.NewDecoder(plain), line: 1}
	for r.decoder.More() {
		if !r.value("", 0) {
			break
		}
	}
	return r.keys
}

type jsonReader struct {
	text         string
	decoder      *json.Decoder
	offset, line int
	keys         []lang.Key
}

// value reads a value, and reports whether it was well formed.
func (r *jsonReader) value(path string, level int) bool {
	token, err := r.decoder.Token()
	opening, isContainer := token.(json.Delim)
	if !isContainer {
		return err == nil
	}
	if level == mostLevels {
		return false
	}
	for r.decoder.More() {
		if opening == '{' && !r.entry(path, level) || opening == '[' && !r.value(path, level+1) {
			return false
		}
	}
	_, err = r.decoder.Token()
	return err == nil
}

func (r *jsonReader) entry(path string, level int) bool {
	token, _ := r.decoder.Token()
	name, isKey := token.(string)
	if !isKey {
		return false
	}
	i := len(r.keys)
	r.keys = append(r.keys, lang.Key{Path: below(path, name), Line: r.currentLine()})
	isWellFormed := r.value(r.keys[i].Path, level+1)
	r.keys[i].End = r.currentLine()
	return isWellFormed
}

func (r *jsonReader) currentLine() int {
	offset := min(int(r.decoder.InputOffset()), len(r.text))
	r.line += strings.Count(r.text[r.offset:offset], "\n")
	r.offset = offset
	return r.line
}

// yamlKeys returns the keys of the documents before the first that is malformed.
func yamlKeys(text string) []lang.Key {
	var keys []lang.Key
	lines := strings.Split(text, "\n")
	var visit func(node *yaml.Node, path string, level int)
	visit = func(node *yaml.Node, path string, level int) {
		for i := 0; i < len(node.Content) && level < mostLevels; i++ {
			inner := path
			if key := node.Content[i]; node.Kind == yaml.MappingNode {
				inner = below(path, key.Value)
				keys = append(keys, lang.Key{Path: inner, Line: key.Line, End: endOfEntry(lines, key)})
				i++
			}
			visit(node.Content[i], inner, level+1)
		}
	}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if decoder.Decode(&document) != nil {
			return keys
		}
		visit(&document, "", 0)
	}
}

// endOfEntry returns the last line that is indented below a key. The items of a list may stand in the key's column.
func endOfEntry(lines []string, key *yaml.Node) int {
	end := key.Line
	for i := key.Line; i < len(lines); i++ {
		content := strings.TrimLeft(lines[i], " ")
		switch column := len(lines[i]) - len(content) + 1; {
		case content == "" || content[0] == '#':
		case column > key.Column, column == key.Column && strings.HasPrefix(content, "- "):
			end = i + 1
		default:
			return end
		}
	}
	return end
}

// tomlKeys goes by lines, since the library does not say where a key stands. A key ends where the next one starts.
func tomlKeys(text string) []lang.Key {
	const name = `((?:[\w-]+|"[^"]*")(?:\s*\.\s*(?:[\w-]+|"[^"]*"))*)`
	start := regexp.MustCompile(`^\s*(?:\[\[?\s*` + name + `\s*\]\]?\s*(?:#.*)?$|` + name + `\s*=)`)
	stringOrComment := regexp.MustCompile(`""".*|'''.*|"(?:[^"\\]|\\.)*"|'[^']*'|#.*`)
	plain := strings.NewReplacer(`"`, "", " ", "")
	var keys []lang.Key
	table, isInString, openArrays := -1, false, 0
	for i, line := range strings.Split(text, "\n") {
		switch groups := start.FindStringSubmatch(line); {
		case groups == nil || isInString || openArrays > 0:
		case groups[1] != "":
			table = len(keys)
			keys = append(keys, lang.Key{Path: plain.Replace(groups[1]), Line: i + 1})
		case table >= 0:
			keys = append(keys, lang.Key{Path: below(keys[table].Path, plain.Replace(groups[2])), Line: i + 1})
		default:
			keys = append(keys, lang.Key{Path: plain.Replace(groups[2]), Line: i + 1})
		}
		if !isInString {
			code := stringOrComment.ReplaceAllString(line, "")
			openArrays = max(openArrays+strings.Count(code, "[")-strings.Count(code, "]"), 0)
		}
		isInString = isInString != (strings.Count(line, `"""`)+strings.Count(line, `'''`) == 1)
		if content := strings.TrimSpace(line); len(keys) > 0 && content != "" && content[0] != '#' {
			keys[len(keys)-1].End = i + 1
			if table >= 0 {
				keys[table].End = i + 1
			}
		}
	}
	return keys
}
