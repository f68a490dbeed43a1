// Package doctor checks the hooks, the model and every byte of an index, and
// repairs the index. It serves "vidx doctor". A check never changes anything.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/vidx/vidx/install"
	"github.com/vidx/vidx/internal/model/cache"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Report is the outcome of all checks.
type Report struct {
	OK     bool    `json:"ok"`
	Checks []Check `json:"checks"`
}

// Check is the outcome of one check.
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	// Warning marks what may be a mistake, or may be just what the user wants. Such a check is still OK.
	Warning bool `json:"warning,omitempty"`
}

// add records a check. detail is what to say if there is no fault.
func (r *Report) add(name, detail string, fault error) {
	if fault != nil {
		r.OK = false
		detail = fault.Error()
	}
	r.Checks = append(r.Checks, Check{Name: name, OK: fault == nil, Detail: detail})
}

// warn records a check whose outcome the user should know of, though it is no fault.
func (r *Report) warn(name, detail string) {
	r.Checks = append(r.Checks, Check{Name: name, OK: true, Detail: detail, Warning: true})
}

// addPart records the check of a part of the index that can be rebuilt. damage is empty if it is sound.
func (r *Report) addPart(name, damage string) {
	var fault error
	if damage != "" {
		fault = errors.New(damage + `Run "vidx doctor --repair"`)
	}
	r.add(name, "agrees with the catalog and its checksums", fault)
}

// Examine runs all checks. It may send one stored chunk to the model.
func Examine(ctx context.Context, w *workspace.Workspace) (Report, error) {
	r := Report{OK: true}
	detail, fault := checkHooks(ctx, w)
	r.add("hooks", detail, fault)
	r.checkKeys(w.Settings, recordedModel(w.Index))

	store, err := storage.Open(w.Index)
	if err != nil {
		return r.withCatalogError(err)
	}
	defer store.Close()
	faults, err := store.Check()
	if err != nil {
		return r.withCatalogError(err)
	}
	r.add("catalog", fmt.Sprintf("format %d; every text matches its id", storage.Format()), nil)
	r.addPart("keywords", faults.Keywords)
	r.addPart("vectors", faults.Vectors)
	r.addPart("graph", faults.Graph)
	detail, fault = checkModel(ctx, w.Settings, store.Reader)
	r.add("model", detail, fault)
	r.checkCache(cache.New(w.Settings.CacheSize))
	return r, ctx.Err()
}

// withCatalogError ends the checks. A missing or damaged catalog is a finding, and anything else is an error.
func (r *Report) withCatalogError(err error) (Report, error) {
	if !errors.Is(err, storage.ErrDamagedCatalog) && !errors.Is(err, storage.ErrNoIndex) {
		return *r, err
	}
	r.add("catalog", "", err)
	return *r, nil
}

// checkHooks finds no fault in doing without hooks, but it does in having lost some of them.
func checkHooks(ctx context.Context, w *workspace.Workspace) (string, error) {
	if w.Repo == nil {
		return "none, outside a repository", nil
	}
	status, err := install.Inspect(ctx, w.Root)
	if err != nil || status.Installed {
		return "installed", err
	}
	var faults []string
	allMissing := true
	for _, hook := range status.Hooks {
		allMissing = allMissing && hook.State == "missing"
		if hook.State != "installed" {
			faults = append(faults, hook.Event+" is "+hook.State)
		}
	}
	if allMissing {
		return `not installed; "vidx hooks install" keeps the index current in the background`, nil
	}
	return "", fmt.Errorf("%s. %s", strings.Join(faults, ", "), status.Advice)
}
