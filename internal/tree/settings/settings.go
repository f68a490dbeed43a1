// Package settings reads what the user has chosen. A flag wins over a VIDX_* variable,
// a variable over git's configuration, and that over the default. The package never
// reads a tracked file, so cloning a repository cannot name a server, a key or a command.
package settings

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/vidx/vidx/internal/code/words"
)

// Settings has a field for each vidx.* key.
type Settings struct {
	Model                 string
	EmbedURL              string
	QueryPrefix           *string // If it is nil, the model gets the prefix that it is known to need.
	DocumentPrefix        *string // The same holds here.
	DescribeURL           string
	DescribeModel         string
	APIKeyCommand         string
	DescribeAPIKeyCommand string
	Timeout               time.Duration
	SharedURL             string
	MaxFileSize           int64
	IncludeGenerated      bool
	Include               []string // These are folders, relative to the root.
	Submodules            bool
	KeepDays              int64
	CacheSize             int64 // If it is 0, the machine's cache of vectors is off.
	Jobs                  int64 // If it is 0, whoever does the work decides.

	// NotSecret has the files, folders and globs, from the root, that are indexed even if they look like secrets.
	NotSecret []string

	Unknown []string // These keys are in git's configuration, but mean nothing to vidx.
}

// includeKey is a setting whose values add up. For the others among Keys, the last value wins.
const includeKey = "include"

// NotSecretKey is the only setting that has no flag and no variable, and so is not among Keys. A tracked
// Makefile or .envrc can set either of those without anyone noticing. The values of this key add up too.
const NotSecretKey = "notSecret"

// setter parses a value and stores it in one field of a Settings.
type setter func(value string) error

// setters returns the setter of each key. A new setting needs a field in Settings and a line here.
func (s *Settings) setters() map[string]setter {
	return map[string]setter{
		"model":                 into(&s.Model, parseText),
		"embedUrl":              into(&s.EmbedURL, parseServerURL),
		"queryPrefix":           into(&s.QueryPrefix, parsePrefix),
		"documentPrefix":        into(&s.DocumentPrefix, parsePrefix),
		"describeUrl":           into(&s.DescribeURL, parseServerURL),
		"describeModel":         into(&s.DescribeModel, parseText),
		"apiKeyCommand":         into(&s.APIKeyCommand, parseText),
		"describeApiKeyCommand": into(&s.DescribeAPIKeyCommand, parseText),
		"timeout":               into(&s.Timeout, parseDuration),
		"sharedUrl":             into(&s.SharedURL, parseText),
		"maxFileSize":           into(&s.MaxFileSize, parseNumber),
		"includeGenerated":      into(&s.IncludeGenerated, ParseBool),
		includeKey:              s.addFolders,
		"submodules":            into(&s.Submodules, ParseBool),
		"keepDays":              into(&s.KeepDays, parseNumber),
		"cacheSize":             into(&s.CacheSize, parseNumber),
		"jobs":                  into(&s.Jobs, parseNumber),
	}
}

func into[T any](field *T, parse func(string) (T, error)) setter {
	return func(value string) error {
		parsed, err := parse(value)
		if err != nil {
			return err
		}
		*field = parsed
		return nil
	}
}

func (s *Settings) addFolders(value string) error {
	folders, err := parseFolders(value)
	if err != nil {
		return err
	}
	s.Include = append(s.Include, folders...)
	return nil
}

// Keys lists the settings as git's configuration spells them, without "vidx.".
func Keys() []string {
	var s Settings
	return slices.Sorted(maps.Keys(s.setters()))
}

// Variable returns the environment variable for a key, such as VIDX_EMBED_URL for embedUrl.
func Variable(key string) string {
	return "VIDX_" + strings.ToUpper(strings.Join(words.Parts(key), "_"))
}

// flagName returns the flag for a key, such as --embed-url for embedUrl.
func flagName(key string) string {
	return "--" + strings.ToLower(strings.Join(words.Parts(key), "-"))
}

// Load combines flags, variables, git's configuration and the defaults. The keys of flags are
// spelled as in Keys. Those of config are in lower case, and each has every value that git has for it.
func Load(flags map[string]string, config map[string][]string) (Settings, error) {
	s := Settings{Timeout: 2 * time.Minute, MaxFileSize: 2 << 20, KeepDays: 30, CacheSize: 2e9}
	setters := s.setters()
	for key := range flags {
		if setters[key] == nil {
			return s, fmt.Errorf("there is no setting %q", key)
		}
	}
	unknown := maps.Clone(config)
	for _, key := range Keys() {
		delete(unknown, strings.ToLower(key))
		values, origin := lookUp(key, flags, config)
		for _, value := range values {
			if err := setters[key](value); err != nil {
				return s, fmt.Errorf("%s: %w", origin, err)
			}
		}
	}
	delete(unknown, strings.ToLower(NotSecretKey))
	for _, value := range config[strings.ToLower(NotSecretKey)] {
		pattern, err := parsePathPattern(value)
		if err != nil {
			return s, fmt.Errorf("vidx.%s: %w", NotSecretKey, err)
		}
		s.NotSecret = append(s.NotSecret, pattern)
	}
	s.Unknown = slices.Sorted(maps.Keys(unknown))
	return s, nil
}

// lookUp returns the values that apply for a key, and the name under which the user gave them.
func lookUp(key string, flags map[string]string, config map[string][]string) (values []string, origin string) {
	if value, ok := flags[key]; ok {
		return []string{value}, flagName(key)
	}
	variable := Variable(key)
	if value := os.Getenv(variable); value != "" {
		return []string{value}, variable
	}
	values = config[strings.ToLower(key)]
	if key != includeKey && len(values) > 1 {
		values = values[len(values)-1:]
	}
	return values, "vidx." + key
}
