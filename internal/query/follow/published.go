package follow

// This file says whether an element is public in a package that is made for others to use.

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/resolve"
)

const scriptExtensions = ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro"

// manifest is a kind of file that describes a package.
type manifest struct {
	names      string // These are globs.
	extensions string // The package's code has these.
	// The manifest's text says that the package is published, or that it is not. Otherwise the next one above decides.
	says, denies string
	// marks matches the line that declares something public, if the language has a word for that.
	marks string
}

func manifests() []manifest {
	const jvm, gradle = ".java .kt .scala", "build.gradle build.gradle.kts"
	return []manifest{
		{names: "go.mod", extensions: ".go", says: `module`},
		{
			names: "package.json", extensions: scriptExtensions,
			says: `"(main|module|exports)"`, denies: `"private":\s*true`,
		},
		{names: "pyproject.toml", extensions: ".py .pyi", says: `\[build-system]`, denies: `Private ::|mode *= *false`},
		{names: "setup.py setup.cfg", extensions: ".py .pyi", says: `setup\(|\[metadata]`},
		{names: "Cargo.toml", extensions: ".rs", says: `\[package]`, denies: `publish *= *false`, marks: `\bpub\s`},
		{names: "*.gemspec", extensions: ".rb", says: `Specification`},
		{names: "composer.json", extensions: ".php", says: `"autoload"`, denies: `"type":\s*"project"`},
		{names: "pom.xml", extensions: jvm, says: `<distributionManagement>|<licenses>|maven-gpg-plugin`},
		{names: gradle, extensions: jvm, says: `maven.publish|java-library|android\.library`},
		{names: "build.sbt", extensions: jvm, says: `publishTo|licenses`},
		{names: "*.csproj", extensions: ".cs", says: `<Package(Id|Tags)>|<GeneratePackage|<IsPackable>true`},
		{names: "Package.swift *.podspec", extensions: ".swift", says: `\.library\(|Spec`, marks: `\b(public|open)\b`},
		{names: "pubspec.yaml", extensions: ".dart", says: `name:`, denies: `publish_to:\W*none`},
		{names: "CMakeLists.txt", extensions: ".c .cc .cpp .cxx .h .hh .hpp", says: `(?i)\binstall *\(`},
	}
}

// publisherOf returns the path of the manifest that publishes an element, or "".
func (f *Finder) publisherOf(e query.Element, d resolve.Decl) string {
	if e.IsInTest() || !isPublic(e, d) {
		return ""
	}
	for _, kind := range manifests() {
		if !words.IsAmong(path.Ext(e.File.Path), kind.extensions) || !f.matches(kind.marks, e.File.Line(e.Line)) {
			continue
		}
		if found := f.manifestAbove(e.File.Path, kind); found != "" {
			return found
		}
	}
	return ""
}

// manifestAbove returns the nearest manifest of a kind that says that it is published, unless a nearer one denies it.
func (f *Finder) manifestAbove(file string, kind manifest) string {
	for _, folder := range resolve.FoldersAround(file) {
		for _, candidate := range f.files.named(kind.names)[folder] {
			text := f.files.Text(candidate)
			if kind.denies != "" && f.matches(kind.denies, text) {
				return ""
			}
			if f.matches(kind.says, text) {
				return candidate
			}
		}
	}
	return ""
}

func (f *Finder) matches(pattern, text string) bool {
	if f.patterns[pattern] == nil {
		f.patterns[pattern] = regexp.MustCompile(pattern)
	}
	return f.patterns[pattern].MatchString(text)
}

// isPublic goes by what most languages share. Go's package main and its folders named internal are among that.
func isPublic(e query.Element, d resolve.Decl) bool {
	head, _, _ := strings.Cut(e.File.Line(e.Line), e.Name)
	isHidden := func(word string) bool { return words.IsAmong(word, "private internal fileprivate") }
	isInternal := slices.Contains(strings.Split(e.File.Path, "/"), "internal") || d.File.Decl(0).Name() == "main"
	if isInternal || d.OnlyFolder() != "" || slices.ContainsFunc(strings.Fields(head), isHidden) {
		return false
	}
	for ; d.ID != 0; d = d.Parent() {
		if !isExported(d) || d.Parent().Is(facts.KindFunction, facts.KindConstructor) {
			return false
		}
	}
	return !strings.HasPrefix(e.Name, "_")
}

// isExported reports whether other files can see a declaration, as it is or through an alias.
func isExported(d resolve.Decl) bool {
	isVisible := func(d resolve.Decl) bool { return !d.Facts().Flags.Has(facts.Private) }
	return isVisible(d) || slices.ContainsFunc(d.File.AliasesOf(d.Name()), isVisible)
}
