package hub

// This file reads Hugging Face's variables and its saved token, in the way of its own client.

import (
	"cmp"
	"os"
	"os/user"
	"path/filepath"
	"strings"
)

// Home returns the folder of Hugging Face's caches.
func Home() string {
	if home := pathVariable("HF_HOME"); home != "" {
		return home
	}
	if cache := pathVariable("XDG_CACHE_HOME"); cache != "" {
		return filepath.Join(cache, "huggingface")
	}
	userHome, err := os.UserHomeDir()
	if err != nil {
		userHome = os.TempDir()
	}
	return filepath.Join(userHome, ".cache", "huggingface")
}

// OwnDir returns the folder that Hugging Face's layout sets aside for vidx.
func OwnDir() string {
	return filepath.Join(Home(), "assets", "vidx")
}

// cacheDir returns the folder that holds a folder for each model.
func cacheDir() string {
	return cmp.Or(pathVariable("HF_HUB_CACHE"), filepath.Join(Home(), "hub"))
}

// pathVariable returns the path in a variable. No shell has expanded "~" and "$HOME" in it if it was set in a
// Dockerfile, an editor's settings or quotes.
func pathVariable(name string) string {
	return os.Expand(ExpandHome(os.Getenv(name)), func(inner string) string {
		value, isSet := os.LookupEnv(inner)
		if !isSet {
			return "$" + inner
		}
		return value
	})
}

// ExpandHome replaces "~" or "~NAME" at the start of a path with that user's home folder, if there is one.
func ExpandHome(path string) string {
	first, rest, _ := strings.Cut(path, "/")
	name, isHome := strings.CutPrefix(first, "~")
	if !isHome {
		return path
	}
	home, err := homeOf(name)
	if err != nil {
		return path
	}
	return filepath.Join(home, rest)
}

func homeOf(name string) (string, error) {
	if name == "" {
		return os.UserHomeDir()
	}
	account, err := user.Lookup(name)
	if err != nil {
		return "", err
	}
	return account.HomeDir, nil
}

// token is a user's access token for the hub. Both fields are empty if there is none.
type token struct {
	secret string
	source string // the variable or the file that holds it
}

// findToken returns the token in HF_TOKEN, or else the one that "hf auth login" has saved.
func findToken() token {
	if secret := strings.TrimSpace(os.Getenv("HF_TOKEN")); secret != "" {
		return token{secret: secret, source: "HF_TOKEN"}
	}
	if isTrue("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
		return token{}
	}
	path := cmp.Or(pathVariable("HF_TOKEN_PATH"), filepath.Join(Home(), "token"))
	saved, _ := os.ReadFile(path) // In a shared cache the file may be somebody else's, and most models need no token.
	secret := strings.Trim(string(saved), "\ufeff \t\r\n")
	if secret == "" {
		return token{}
	}
	return token{secret: secret, source: path}
}

// isTrue reports whether a variable is switched on.
func isTrue(variable string) bool {
	switch strings.ToUpper(os.Getenv(variable)) {
	case "1", "ON", "YES", "TRUE":
		return true
	}
	return false
}
