package source

// This file recognises likely secrets. It stands apart from the other reasons to skip a file, because the user
// can lift it for a path.

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/vidx/vidx/internal/code/chunk"
)

// IsSecretName reports whether a file is a likely secret whatever it holds. So is a backup of such a file.
func IsSecretName(file string) bool {
	return slices.ContainsFunc(withOriginals(file), isSecretPath)
}

// backupMarks matches what editors, file managers, merge tools and people add to the name of a copy. The groups are
// the rest of the name.
//
//nolint:gochecknoglobals // It never changes, and is compiled on first use to keep the start of vidx fast.
var backupMarks = sync.OnceValue(func() *regexp.Regexp {
	const words = `bak|bkp?|backup|orig|original|old|new|prev|save|saved|copy|tmp|temp|rej|disabled|base|local|remote`
	const suffix = `~|[._-](?:(?:` + words + `)\d*|sw[a-p]|~?\d+~?)`
	const beforeExtension = ` (?:- )?copy(?: \d+)?| ?\((?:\d+|copy)\)|[._-](?:` + words + `|\d+)`
	return regexp.MustCompile(`^(?:#(.+)#|(.+?)(?:` + suffix + `)|(.+?)(?:` + beforeExtension + `)(\.\w+))$`)
})

// withOriginals returns a path in lower case, and those of the files that it may be a backup of.
func withOriginals(file string) []string {
	dir, name := path.Split(strings.ToLower(file))
	paths := []string{dir + name}
	for {
		rest := backupMarks().FindStringSubmatch(name)
		if rest == nil {
			return paths
		}
		name = strings.Join(rest[1:], "")
		paths = append(paths, dir+name, dir+strings.TrimPrefix(name, ".")) // Vim hides its copy behind a dot.
	}
}

func isSecretPath(file string) bool {
	dir, name := path.Split(file)
	switch name {
	case "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "service-account.json", "local.settings.json",
		".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass", ".my.cnf", ".htpasswd", ".git-credentials", ".dockercfg",
		".terraformrc", ".vault-token", ".s3cfg", ".boto", ".secrets":
		return true
	}
	switch path.Join(path.Base(dir), name) {
	case ".kube/config", ".docker/config.json", ".m2/settings.xml", ".composer/auth.json", "gh/hosts.yml":
		return true
	}
	switch path.Ext(strings.TrimSuffix(name, ".json")) {
	case ".tfstate", ".tfvars":
		return true
	}
	switch path.Ext(name) {
	case ".env", ".pem", ".key", ".p12", ".pfx", ".jks", ".keystore", ".ppk", ".kubeconfig":
		return true
	}
	return listsSecrets(name) || holdsVariables(name)
}

// listsSecrets recognises settings whose name says what they are, such as secrets.prod.yaml or gcp-credentials.json.
func listsSecrets(name string) bool {
	formats := []string{".json", ".yml", ".yaml", ".toml", ".xml", ".ini", ".csv", ".properties"}
	if !slices.Contains(formats, path.Ext(name)) || strings.Contains(name, "schema") {
		return false
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("._- ", r) })
	saysSecret := func(word string) bool { return word == "secrets" || word == "credentials" || word == "kubeconfig" }
	return slices.ContainsFunc(words, saysSecret) || strings.HasPrefix(name, "client_secret")
}

// holdsVariables reports whether a name is that of a file with the values of environment variables.
func holdsVariables(name string) bool {
	if strings.HasPrefix(name+".", ".dev.vars.") {
		return true
	}
	rest, found := strings.CutPrefix(name, ".env")
	if !found || isTypeDeclaration(name) {
		return false
	}
	isLongerWord := rest != "" && rest[0] >= 'a' && rest[0] <= 'z'
	if !isLongerWord || strings.HasPrefix(rest, "rc") {
		return true // Values are also kept as code, in files such as .env.js, .env.local.php and .envrc.
	}
	// A name such as .environment.js or .envoy.md only happens to start so. A list of settings is not given that trust.
	return isData(name, "") || path.Ext(name) == ".sh"
}

// isTypeDeclaration recognises TypeScript's declaration files, which hold types and no values.
func isTypeDeclaration(name string) bool {
	return strings.HasSuffix(name, ".d.ts") || strings.HasSuffix(name, ".d.mts") || strings.HasSuffix(name, ".d.cts")
}

// isData reports whether a file is neither code nor prose.
func isData(file, text string) bool {
	return slices.Contains([]string{"text", "json", "yaml", "toml", "xml", "csv"}, chunk.Language(file, text))
}

// IsSecretText reports whether a file is a likely secret for what it holds. Data with a private key in it is, because
// passwords and tokens are kept beside keys. Code and prose only lose the key, by WithholdKeys.
func IsSecretText(file, text string) bool {
	// These are also natural names for a script that fetches such a file.
	isScriptOrSecret := func(p string) bool { return path.Base(p) == "credentials" || path.Base(p) == "kubeconfig" }
	if slices.ContainsFunc(withOriginals(file), isScriptOrSecret) && !strings.HasPrefix(text, "#!") {
		return true
	}
	return WithholdKeys(text) != text && isData(file, text)
}
