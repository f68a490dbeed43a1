// Package all lists the languages.
package all

import (
	"slices"
	"sync"

	"github.com/vidx/vidx/internal/code/lang"
	"github.com/vidx/vidx/internal/code/lang/c"
	"github.com/vidx/vidx/internal/code/lang/component"
	"github.com/vidx/vidx/internal/code/lang/csharp"
	"github.com/vidx/vidx/internal/code/lang/dart"
	"github.com/vidx/vidx/internal/code/lang/data"
	"github.com/vidx/vidx/internal/code/lang/golang"
	"github.com/vidx/vidx/internal/code/lang/java"
	"github.com/vidx/vidx/internal/code/lang/javascript"
	"github.com/vidx/vidx/internal/code/lang/jupyter"
	"github.com/vidx/vidx/internal/code/lang/kotlin"
	"github.com/vidx/vidx/internal/code/lang/markdown"
	"github.com/vidx/vidx/internal/code/lang/php"
	"github.com/vidx/vidx/internal/code/lang/plain"
	"github.com/vidx/vidx/internal/code/lang/python"
	"github.com/vidx/vidx/internal/code/lang/ruby"
	"github.com/vidx/vidx/internal/code/lang/rust"
	"github.com/vidx/vidx/internal/code/lang/scala"
	"github.com/vidx/vidx/internal/code/lang/swift"
)

func list() []lang.Language {
	return slices.Concat(
		c.Languages(),
		component.Languages(),
		csharp.Languages(),
		dart.Languages(),
		data.Languages(),
		golang.Languages(),
		java.Languages(),
		javascript.Languages(),
		jupyter.Languages(),
		kotlin.Languages(),
		markdown.Languages(),
		php.Languages(),
		plain.Languages(),
		python.Languages(),
		ruby.Languages(),
		rust.Languages(),
		scala.Languages(),
		swift.Languages(),
	)
}

//nolint:gochecknoglobals // It never changes, and is built on first use.
var table = sync.OnceValue(func() *lang.Table { return lang.NewTable(list()) })

// Languages returns the table of all languages.
func Languages() *lang.Table {
	return table()
}
