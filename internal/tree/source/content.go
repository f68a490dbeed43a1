package source

import (
	"regexp"
	"strings"
	"sync"
)

// SkipText returns the reason why a file is skipped for what it holds, or "" if there is none.
// Secrets are left to IsSecretText.
// Generated is tested last, so a file with that reason has no other.
func SkipText(file, text string) string {
	switch {
	case isBinary(file, text):
		return Binary
	case strings.HasPrefix(text, "version https://git-lfs.github.com/spec/"):
		return LFSPointer
	case isMinified(file, text):
		return Minified
	case saysGenerated(text):
		return Generated
	default:
		return ""
	}
}

// firstBytes returns the start of a text, up to a number of bytes.
func firstBytes(text string, limit int) string {
	return text[:min(len(text), limit)]
}

// generatedNotice matches a line of a comment in which a generator says that it wrote the file.
//
//nolint:gochecknoglobals // It never changes, and is compiled on first use to keep the start of vidx fast.
var generatedNotice = sync.OnceValue(func() *regexp.Regexp {
	const thisFileIs = `this (?:file|code) (?:is|was|has been) `
	notices := []string{
		`@generated\b`,
		`<auto-?generated`,
		`.*\b(?:auto-?)?generated\b.*\bdo not (?:edit|modify)`,
		`do not (?:edit|modify)\b.*generated`,
		`(?:` + thisFileIs + `)?(?:auto-?|automatically )generated (?:by|from|file|code|with)\b`,
		thisFileIs + `(?:auto-?|automatically )?generated\b`,
	}
	return regexp.MustCompile(`(?i)^\W*(?:` + strings.Join(notices, "|") + `)`)
})

// saysGenerated looks for a generator's notice in the comments that open a file.
// Further down, such a notice is more likely to be part of the generator's own source.
func saysGenerated(text string) bool {
	const commentStarts = `/#*-;<"'%!({`
	for line := range strings.Lines(firstBytes(text, 4000)) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if !strings.ContainsRune(commentStarts, rune(line[0])) {
			return false
		}
		// The plain search spares most lines the regular expression.
		if strings.Contains(strings.ToLower(line), "generated") && generatedNotice().MatchString(line) {
			return true
		}
	}
	return false
}
