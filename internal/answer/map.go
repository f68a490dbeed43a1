package answer

import (
	"fmt"
	"path"
	"strings"

	"github.com/vidx/vidx/api"
)

// MapLine is one line of a map's text. Package overview counts on the size of that text.
type MapLine struct {
	Indent string
	// Path or Number starts the line, and Text is the rest.
	Path, Number, Text string
}

// MapLines returns the text of a map. The function gives the name under which a folder is shown.
func MapLines(m api.Map, shownAs func(folder string) string) []MapLine {
	var lines []MapLine
	for _, folder := range m.Folders {
		count := fmt.Sprintf(" %d files", folder.Total)
		if folder.Total == 1 {
			count = " 1 file"
		}
		lines = append(lines, MapLine{Path: shownAs(folder.Path) + "/", Text: count})
		lines = append(lines, plainFiles(folder.Files)...)
		for _, file := range folder.Files {
			if len(file.Elements) > 0 {
				lines = append(lines, MapLine{Indent: "  ", Path: path.Base(file.Path)})
			}
			for _, e := range file.Elements {
				indent := strings.Repeat("  ", 2+e.Depth)
				lines = append(lines, MapLine{Indent: indent, Number: fmt.Sprint(e.Line), Text: " " + e.Signature})
			}
		}
	}
	return lines
}

// plainFiles lists the files that have no element on the map, several to a line.
func plainFiles(files []api.MapFile) []MapLine {
	const width = 100
	var lines []MapLine
	for _, file := range files {
		name, last := path.Base(file.Path), len(lines)-1
		switch {
		case len(file.Elements) > 0:
		case last >= 0 && len(lines[last].Path)+len(name) < width:
			lines[last].Path += ", " + name
		default:
			lines = append(lines, MapLine{Indent: "  ", Path: name})
		}
	}
	return lines
}

// MapShare says how much of its files a map shows.
func MapShare(m api.Map) string {
	files := 0
	for _, folder := range m.Folders {
		files += len(folder.Files)
	}
	if files == m.Total {
		return "some elements are left out"
	}
	return fmt.Sprintf("%d of %d files shown", files, m.Total)
}
