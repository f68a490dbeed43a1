package embed

// An identity is a string that is equal for models whose vectors can be
// compared. Indexes store it beside their vectors, so any change to how it is
// spelled makes every user embed everything again. It holds no address and no
// path, so that a server or a folder can move and machines can share vectors.
//
// The default model has two identities, its variants. In the newer one it reads
// texts without their punctuation, which is nearly twice as fast. An index that
// has vectors of the older one keeps to that. A query of one variant finds the
// documents of the other almost as well, so a shared search covers both.

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/model/encoder"
)

// textPreparation names what localEmbedder.tokens does to a text before the
// model reads it. A change to that needs a new name here.
const textPreparation = "spaced-1"

// wordsOnly ends the identity of a model that reads texts without their punctuation.
const wordsOnly = " words only"

// Variants returns the model under each identity that it may have, starting with its own.
func (m Model) Variants() []Model {
	if !strings.HasPrefix(m.Identity, "local ") {
		return []Model{m}
	}
	other := m
	var isWordsOnly bool
	other.Identity, isWordsOnly = strings.CutSuffix(m.Identity, wordsOnly)
	if !isWordsOnly {
		other.Identity += wordsOnly
	}
	return []Model{m, other}
}

// IsVariant reports whether an identity is the model's own, or that of its other variant.
func (m Model) IsVariant(identity string) bool {
	return slices.ContainsFunc(m.Variants(), func(v Model) bool { return v.Identity == identity })
}

// Keeping returns the model with the first of the identities that it may have, or unchanged if there is none.
func (m Model) Keeping(identities ...string) Model {
	if at := slices.IndexFunc(identities, m.IsVariant); at >= 0 {
		m.Identity = identities[at]
	}
	return m
}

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
	identity := fmt.Sprintf("local %x", chunk.Sum(string(description)))
	if c.Digest == defaultDigest {
		identity += wordsOnly // Only for this model has it been measured that search is no worse.
	}
	return identity
}
