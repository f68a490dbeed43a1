// Package estimate counts what a sync would send to models, for a dry run. It writes nothing.
package estimate

import (
	"maps"
	"slices"
	"sync"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/model/cache"
	"github.com/vidx/vidx/internal/model/describe"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/update/changes"
	"github.com/vidx/vidx/internal/update/pending"
	"github.com/vidx/vidx/storage"
)

const (
	// A description that has not been written yet is expected to have this many tokens.
	descriptionTokens = 25
	// The texts of this many chunks or files are loaded at a time.
	loadBatch = 1024
)

// Counter adds up the work of one sync. First [Counter.CountVersions] takes the
// file versions that the index lacks, then [Counter.CountStored] adds the rest, and
// [Counter.CountEmbeddings] comes last.
type Counter struct {
	Requests api.Estimate
	// These count chunks, as in a sync's report.
	Embedded, Cached, Described, Reused, Retired int

	catalog    changes.Catalog
	model      embed.Model
	describing bool

	mu      sync.Mutex
	counted map[chunk.ID]bool // This has the new chunks and the summary keys that are in the counts.
	stored  num.ChunkSet      // This has the chunks of changed files that the index already holds.
	toEmbed map[cache.Key]int // This has the tokens of each text that needs a vector.
}

// NewCounter returns a counter for a sync with a model, and with or without descriptions.
func NewCounter(catalog changes.Catalog, model embed.Model, describing bool) *Counter {
	return &Counter{
		catalog: catalog, model: model, describing: describing,
		counted: map[chunk.ID]bool{}, toEmbed: map[cache.Key]int{},
	}
}

// CountVersions stands in for saving file versions. It returns 0 for those that the index lacks.
func (c *Counter) CountVersions(versions []chunk.FileVersion) ([]num.Version, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	numbers := make([]num.Version, len(versions))
	for i, version := range versions {
		var err error
		numbers[i], err = c.countVersion(version)
		if err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

func (c *Counter) countVersion(version chunk.FileVersion) (num.Version, error) {
	var ids []chunk.ID
	var texts []string
	for _, piece := range version.Chunks {
		ids = append(ids, piece.ID)
		texts = append(texts, piece.Text)
	}
	summaryKey := chunk.SummaryKey(version.Chunks)
	var number num.Version
	var stored map[chunk.ID]num.Chunk
	var summary string
	err := c.catalog.View(func(v storage.View) error {
		number = v.VersionNum(version.VersionKey)
		stored = v.ChunkNums(ids)
		summary = v.Summary(summaryKey)
		return nil
	})
	if err != nil {
		return 0, err
	}
	for _, piece := range version.Chunks {
		if n, ok := stored[piece.ID]; ok {
			c.stored.Add(n)
		} else {
			c.countNewChunk(piece)
		}
	}
	needsSummary := c.describing && summary == "" && len(ids) > 0
	if needsSummary && c.isFirstSight(summaryKey) {
		c.countPrompt(describe.FilePrompt(texts))
	}
	return number, nil
}

func (c *Counter) countNewChunk(piece chunk.Chunk) {
	if !c.isFirstSight(piece.ID) {
		return
	}
	if c.model.Name != embed.NoModel {
		c.toEmbed[cache.CodeKey(piece.ID)] = embed.Tokens(piece.Text)
	}
	if c.describing && piece.Describable {
		c.countDescription(piece.Text)
	}
}

// CountStored adds the work on chunks that the index already holds, for a
// checkout that goes through the changes. With reembed, no stored vector counts.
func (c *Counter) CountStored(v storage.View, checkout string, planned []changes.Change, reembed bool) {
	before := v.Checkout(checkout)
	after := before
	after.Docs = before.Docs.Clone()
	var versions []num.Version
	for _, change := range planned {
		after.Docs.Remove(change.Old.Doc)
		if change.New.IsOrdinary() {
			versions = append(versions, change.New.Version)
		}
	}
	c.stored.AddSet(v.VersionChunks(versions))
	after.Chunks = v.ChunksOf(after.Docs.Slice()).Or(&c.stored)

	retired := before.Chunks.AndNot(after.Chunks)
	for _, other := range v.Checkouts() {
		if other.Key != checkout {
			retired.RemoveSet(other.All().Chunks)
		}
	}
	c.Retired = retired.Len()

	model := c.model
	if reembed {
		model.Identity = ""
	}
	c.Reused = c.stored.And(v.Embedded(model, storage.Code)).Len()
	backlog := v.Backlog(after, model, c.describing)
	for batch := range slices.Chunk(backlog.Chunks().Slice(), loadBatch) {
		c.countBacklog(backlog, v.Contents(batch))
	}
	for batch := range slices.Chunk(backlog.Summarize.Slice(), loadBatch) {
		c.countSummaries(pending.SummaryPrompts(v, batch))
	}
}

func (c *Counter) countBacklog(backlog storage.Backlog, contents []storage.Content) {
	for _, content := range contents {
		if backlog.EmbedCode.Contains(content.Chunk) {
			c.toEmbed[cache.CodeKey(content.ID)] = embed.Tokens(content.Text)
		}
		if backlog.EmbedDescriptions.Contains(content.Chunk) {
			c.toEmbed[cache.DescriptionKey(content.ID, content.Description)] = embed.Tokens(content.Description)
		}
		if backlog.Describe.Contains(content.Chunk) {
			c.countDescription(content.Text)
		}
	}
}

func (c *Counter) countSummaries(keys []chunk.ID, prompts []string) {
	for i, key := range keys {
		if c.isFirstSight(key) {
			c.countPrompt(prompts[i])
		}
	}
}

// isFirstSight reports whether an id has not been counted yet, and notes that it now has.
func (c *Counter) isFirstSight(id chunk.ID) bool {
	seen := c.counted[id]
	c.counted[id] = true
	return !seen
}

// CountEmbeddings adds the texts that need a vector, apart from those that the machine's cache has one for.
func (c *Counter) CountEmbeddings(cached cache.Vectors) {
	for keys := range slices.Chunk(slices.Collect(maps.Keys(c.toEmbed)), loadBatch) {
		isCached := cached.Has(keys)
		for _, key := range keys {
			c.countEmbedding(key, isCached[key])
		}
	}
}

func (c *Counter) countEmbedding(key cache.Key, isCached bool) {
	if !isCached {
		c.countText(c.toEmbed[key])
	}
	switch {
	case key != cache.CodeKey(key.Chunk): // A report does not count the vectors of descriptions.
	case isCached:
		c.Cached++
	default:
		c.Embedded++
	}
}

// countDescription counts the prompt, and the embedding of the answer.
func (c *Counter) countDescription(code string) {
	c.Described++
	c.countPrompt(describe.ChunkPrompt(code))
	if c.model.Name != embed.NoModel {
		c.countText(descriptionTokens)
	}
}

func (c *Counter) countText(tokens int) {
	c.Requests.Texts++
	c.Requests.Tokens += tokens
}

func (c *Counter) countPrompt(prompt string) {
	c.Requests.Prompts++
	c.Requests.PromptTokens += embed.Tokens(prompt)
}
