package update

// Which model a sync uses. The index records it, and only a sync that the user
// asked for changes that. So a hook that is started with other variables, or a
// search, never embeds everything again.

import (
	"context"
	"errors"
	"reflect"

	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// modelHistory is what an index knows of the models that it has used.
type modelHistory struct {
	recorded   embed.Model // the one in use
	identities []string    // of all whose vectors it holds
}

// modelChoice returns the model to use.
type modelChoice func(*workspace.Workspace, modelHistory) (embed.Model, error)

// recordedModel keeps the index's model. It goes by the settings only if none is recorded.
func recordedModel(w *workspace.Workspace, history modelHistory) (embed.Model, error) {
	if history.recorded.Name != "" {
		return history.recorded, nil
	}
	return configuredModel(w, history)
}

// configuredModel takes the model that the settings name, in the variant of which the index has vectors.
func configuredModel(w *workspace.Workspace, history modelHistory) (embed.Model, error) {
	model, err := newestModel(w, history)
	inUse := history.recorded.Identity
	return model.Keeping(history.identities...).Keeping(inUse), err
}

// newestModel takes the model that the settings name, in its newest variant.
func newestModel(w *workspace.Workspace, history modelHistory) (embed.Model, error) {
	recorded := history.recorded
	chosen, err := embed.Choose(w.Settings, w.Dir, w.Root)
	if err != nil {
		return chosen, err
	}
	// Whatever keeps the model from running is reported when it is needed, after the keywords are published.
	model, err := embed.Prepare(chosen)
	isRecorded := recorded.Name == chosen.Name && recorded.URL == ""
	if isRecorded && errors.Is(err, embed.ErrNotDownloaded) {
		// Its files are gone, or lie where this process's variables do not point. Its vectors still count.
		model.Dir = recorded.Dir
		model.Image = recorded.Image
		model.Identity = recorded.Identity
	}
	return model, nil
}

// chooseModel returns the model to use, and whether the index has recorded just that one.
func (u *Updater) chooseModel(choose modelChoice) (model embed.Model, isRecorded bool, err error) {
	var history modelHistory
	err = u.index.View(func(v storage.View) error {
		history = modelHistory{recorded: v.Model(), identities: v.Identities()}
		return nil
	})
	if err != nil {
		return model, false, err
	}
	model, err = choose(u.workspace, history)
	return model, reflect.DeepEqual(model, history.recorded), err
}

// openForWriting makes the index if there is none, and records the model in it.
func (u *Updater) openForWriting(ctx context.Context, choose modelChoice) (*storage.Store, embed.Model, error) {
	model, isRecorded, err := u.chooseModel(choose)
	if err != nil {
		return nil, model, err
	}
	store, err := u.index.create(ctx)
	if err != nil || isRecorded {
		return store, model, err
	}
	return store, model, store.UseModel(model)
}
