package git

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
)

// Section is one section of git's configuration, with all the values of each key. The keys lack the section's name,
// and their last part is in lower case, so "vidx.keepDays" is under "keepdays".
type Section map[string][]string

// Last returns the value that counts where only one can, or "" if the key has none.
func (s Section) Last(key string) string {
	values := s[key]
	if len(values) == 0 {
		return ""
	}
	return values[len(values)-1]
}

// Config returns some sections of the configuration that applies in a folder, by their names. A key
// that is given no value has the value "true". The sections are empty if there is no git program.
func Config(ctx context.Context, dir string, sections ...string) (map[string]Section, error) {
	config := map[string]Section{}
	for _, name := range sections {
		config[name] = Section{}
	}
	pattern := `^(` + strings.Join(sections, "|") + `)\.`
	out, err := output(ctx, command(ctx, dir, os.Environ(), "config", "-z", "--get-regexp", pattern))
	if answeredNo(err) || errors.Is(err, exec.ErrNotFound) {
		return config, nil
	}
	if err != nil {
		return nil, err
	}
	for _, record := range records(out) {
		fullKey, value, hasValue := strings.Cut(record, "\n")
		if !hasValue {
			value = "true"
		}
		section, key, _ := strings.Cut(fullKey, ".")
		config[section][key] = append(config[section][key], value)
	}
	return config, nil
}

// SetConfig sets a key in the repository's own configuration.
func (r *Repo) SetConfig(ctx context.Context, key, value string) error {
	_, err := r.run(ctx, "config", "--local", "--replace-all", key, value)
	return err
}

// RemoveConfig removes a section from the repository's own configuration.
func (r *Repo) RemoveConfig(ctx context.Context, section string) error {
	_, err := r.run(ctx, "config", "--local", "--remove-section", section)
	return err
}

// Name returns the last part of the origin's URL or, with no origin, the name of the working tree's folder.
func (r *Repo) Name(ctx context.Context) string {
	origin, _ := r.line(ctx, "config", "remote.origin.url") // There may be no origin.
	location := cmp.Or(origin, r.Root)

	// Each of "name/", "name.git" and "name/.git" ends up as "name".
	location = strings.TrimRight(location, "/")
	location = strings.TrimSuffix(location, ".git")
	location = strings.TrimRight(location, "/")
	return location[strings.LastIndexAny(location, "/:")+1:]
}

// Pager returns the shell command through which git would page its output in a folder.
func Pager(ctx context.Context, dir string) (string, error) {
	out, err := output(ctx, command(ctx, dir, Environ(), "var", "GIT_PAGER"))
	return strings.TrimSpace(out), err
}

// ConfigPath returns the value of a key as the path that git takes it for, or "" if git cannot tell.
func ConfigPath(ctx context.Context, dir, key string) string {
	out, _ := output(ctx, command(ctx, dir, os.Environ(), "config", "--type=path", "--get", key))
	return strings.TrimSuffix(out, "\n")
}
