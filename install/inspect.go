package install

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vidx/vidx/githooks"
)

// What pre-commit and lefthook add to the name of a hook that they replace. pre-commit goes on running it.
const (
	preCommitSuffix = ".legacy"
	lefthookSuffix  = ".old"
)

// Inspect returns the state of the hooks in the repository around a folder.
func Inspect(ctx context.Context, dir string) (Status, error) {
	s, err := find(ctx, dir)
	if err != nil {
		return Status{}, err
	}
	var status Status
	var lacking []string
	// A file with no trace of vidx was overwritten if vidx is in the others.
	anyBlock := slices.ContainsFunc(githooks.Events(), func(event string) bool { return readHook(s.dir, event).hasBlock() })
	for _, event := range githooks.Events() {
		state := s.state(event)
		if state == missing && anyBlock && readHook(s.dir, event).foreign() {
			state = modified
		}
		if status.Hooks = append(status.Hooks, Hook{event, state}); state != installed {
			lacking = append(lacking, event)
		}
	}
	if status.Installed = lacking == nil; !status.Installed {
		status.Advice = s.advice(ctx, lacking)
	}
	return status, nil
}

func (s site) state(event string) string {
	file, name := readHook(s.dir, event), configName(event)
	if legacy := readHook(s.dir, event+preCommitSuffix); !file.hasBlock() && strings.Contains(file.text, "pre-commit.com") && legacy.hasBlock() {
		file = legacy
	}
	inConfig := slices.Contains(s.config[name+".event"], event) && s.config[name+".command"] != nil
	switch {
	case inConfig && s.configured && !slices.Contains(s.config[name+".enabled"], "false"), s.byOtherMeans(event):
		return installed
	case file.hasBlock() && !file.intact(event):
		return modified
	case file.hasBlock() && file.executable():
		return installed
	case file.hasBlock(), inConfig, readHook(s.usual, event).hasBlock(), readHook(s.dir, event+lefthookSuffix).hasBlock():
		return bypassed
	default:
		return missing
	}
}

// byOtherMeans reports whether the user has had a script or a hook manager call vidx.
func (s site) byOtherMeans(event string) bool {
	file, call := readHook(s.dir, event), "hooks run "+event
	mention := func(text string, names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			data, _ := os.ReadFile(filepath.Join(s.repo.Root, name)) // most are not there
			return strings.Contains(string(data), text)
		})
	}
	switch {
	case !file.executable() || file.hasBlock():
		return false
	case strings.Contains(file.text, "lefthook"):
		return mention(call, "lefthook.yml", ".lefthook.yml", "lefthook-local.yml", ".lefthook-local.yml")
	case strings.Contains(file.text, "pre-commit.com"):
		return mention("id: vidx", ".pre-commit-config.yaml")
	default:
		return strings.Contains(file.text, call) || s.husky() && mention(call, filepath.Join(".husky", event))
	}
}

func (s site) husky() bool { return strings.HasSuffix(s.dir, filepath.Join(".husky", "_")) }

func (s site) advice(ctx context.Context, lacking []string) string {
	if s.configured || s.private(ctx, lacking[0]) {
		return `Run "vidx hooks install".`
	}
	var b strings.Builder
	fmt.Fprintf(&b, "git runs the hooks in %s, which is tracked or serves other repositories, so vidx leaves it alone.\n", s.dir)
	b.WriteString("Add each line near the top of its executable file there, or run \"vidx hooks install --force\":\n")
	for _, event := range lacking {
		fmt.Fprintf(&b, "  %-16s vidx hooks run %s || true\n", event+":", event)
	}
	return strings.TrimSuffix(b.String(), "\n")
}
