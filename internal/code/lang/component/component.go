// Package component reads the components of Vue, Svelte and Astro: markup with scripts inside it.
package component

import (
	"github.com/vidx/vidx/internal/code/lang"
	"github.com/vidx/vidx/internal/code/lang/javascript"
)

// Languages returns Vue, Svelte and Astro.
func Languages() []lang.Language {
	return []lang.Language{
		{
			Name:       "vue",
			Extensions: []string{".vue"},
			Parser:     parser{script: javascript.JavaScript(), needsSetup: true},
			HasProse:   true,
			Tests:      javascript.Tests(),
		},
		{
			Name:       "svelte",
			Extensions: []string{".svelte"},
			Parser:     parser{script: javascript.JavaScript()},
			HasProse:   true,
			Tests:      javascript.Tests(),
		},
		{
			Name:       "astro",
			Extensions: []string{".astro"},
			Parser:     parser{script: javascript.TypeScript(), hasFrontMatter: true},
			HasProse:   true,
			Tests:      javascript.Tests(),
		},
	}
}
