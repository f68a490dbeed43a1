package indexing

import (
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/storage"
)

// The methods of Index return these errors wrapped in others, so test for them with errors.Is.
var (
	// ErrNoIndex means that the working tree or the commit has never been synced,
	// and that the method was not allowed to sync it.
	ErrNoIndex = storage.ErrNoIndex
	// ErrDamaged means that a file of the index is damaged. "vidx doctor --repair" rebuilds it.
	ErrDamaged = storage.ErrDamaged
	// ErrTooNew means that a later release of vidx wrote the local or the shared index. It is left untouched.
	ErrTooNew = storage.ErrTooNew
	// ErrUnknownChunk means that the index has never held a chunk with that id.
	ErrUnknownChunk = target.ErrUnknownChunk
	// ErrUnknownName means that no element has the name that was given. The error's text suggests near names.
	ErrUnknownName = target.ErrUnknownName
)
