package embed

// An identity is a string that is equal for models whose vectors can be
// compared. Indexes store it beside their vectors, so any change to how it is
// spelled makes every user embed everything again. It holds no address and no
// path, so that a server or a folder can move and machines can share vectors.

import (
	"encoding/json"
	"fmt"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/model/encoder"
)

// textPreparation names what localEmbedder.tokens does to a text before the
// model reads it. A change to that needs a new name here.
const textPreparation = "spaced-1"

// serverIdentity has to trust the model's name, because a server does not show its weights.
func serverIdentity(m Model) string {
	p := identityPrefixes(m, prefixes{})
	return fmt.Sprintf("server %q %q %q", m.Name, p.query, p.document)
}

// localIdentity is a hash of a model's weights and of the settings that change its vectors.
func localIdentity(c encoder.Config, p prefixes) string {
	description, _ := json.Marshal([]any{ //nolint:errchkjson // strings and finite numbers
		textPreparation, c.Digest, c.MaxTokens, c.Layers, c.Heads, c.Pooling, p.query, p.document,
		c.Tokenizer.Lowercase, c.Tokenizer.StripAccents, c.Tokenizer.SplitChinese,
	})
	return fmt.Sprintf("local %x", chunk.Sum(string(description)))
}
