package e2e

// This file takes every command, every MCP tool and the language server past planted secrets, present and past.

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/vidx/vidx/api"
)

// planted matches the secrets, and none of the questions about them.
var planted = regexp.MustCompile(`CANARY[A-Z]+`)

func privateKey(canary string) string {
	body := strings.Repeat("MIIEvQ"+canary+"0BgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj\n", 3)
	return "-----BEGIN " + "PRIVATE KEY-----\n" + body + "-----END " + "PRIVATE KEY-----\n"
}

func codeWith(canary string) string {
	return fmt.Sprintf("from app import shown\n\n@app.get(\"/%s\")\ndef secret(): return shown(%[1]q)\n", canary)
}

// repoWithSecrets has the tags "one" and "two". It also returns all that can be given as a target.
func repoWithSecrets(t *testing.T) (r repo, targets []string) {
	t.Helper()
	r = newRepo(t).describing()
	byName := []string{".env", "terraform.tfstate.backup", "secrets.yaml~", ".kube/config", "prod.auto.tfvars"}
	for _, path := range byName {
		r.write(path, "secret = shown CANARYNAME\n")
	}
	r.write("app.py", "def shown(secret):\n    return 'CANARY is public'\n")
	r.write("example.py", "def secret():\n    return '''"+privateKey("CANARYEXAMPLE")+"'''\n")
	output := fmt.Sprintf(`{"output_type": "stream", "name": "stdout", "text": [%q]}`, privateKey("CANARYOUTPUT"))
	r.write("book.ipynb", `{"nbformat": 4, "metadata": {}, "cells": [`+"\n"+
		`{"cell_type": "code", "metadata": {}, "source": ["print(secret)"], "outputs": [`+"\n"+output+"\n]}]}\n")
	r.write("private/k.py", codeWith("CANARYIGNORED"))
	r.write("keys.py", codeWith("CANARYENCRYPTED"))
	r.write("late.py", codeWith("CANARYLATE"))
	r.sh(`echo private/ >.vidxignore; echo 'keys.py filter=crypt' >.gitattributes
		git commit -q --allow-empty -m root; git add -A`)
	r.run("git", "commit", "-qm", "Add a secret\n\n"+privateKey("CANARYMESSAGE"))
	lateID := ask[api.Citation](r, "show", "late.py:3").ID
	r.sync()
	r.modelCalls() // Until now, late.py was public.

	r.sh(`git tag one; git mv private moved; git rm -q keys.py .gitattributes; echo '# An edit' >>late.py
		printf 'moved/\nlate.py\n' >.vidxignore; git commit -qam 'Move a secret'; git tag two
		echo '    # An edit' | tee -a app.py example.py moved/k.py late.py .env`)
	targets = []string{"secret", "shown", lateID, "book.ipynb:1-9", "example.py:3"}
	for _, path := range append(byName, "private/k.py", "moved/k.py", "keys.py", "late.py") {
		targets = append(targets, path+":1-9")
	}
	return r, append(targets, "private/k.py:4", "keys.py:4", "late.py:4")
}

// withEach returns the questions, and those that have the word TARGET once for each target.
func withEach(questions, targets []string) []string {
	var all []string
	for _, question := range questions {
		for _, target := range targets {
			all = append(all, strings.ReplaceAll(question, "TARGET", target))
		}
	}
	return slices.Compact(all)
}

func TestNoCommandShowsASecret(t *testing.T) {
	t.Parallel()
	r, targets := repoWithSecrets(t)
	questions := map[string][]string{
		"search":  {"secret CANARY -n 99", "secret CANARY -n 99 --rev one", "secret --changed one"},
		"grep":    {". --context 9", ". --rev one", ". --changed one"},
		"similar": {"TARGET"},
		"def":     {"secret", "secret --rev one"},
		"show":    {"TARGET --context 9", "TARGET --rev one", "TARGET --rev two"},
		"map":     {"", "--rev one"},
		"ls":      {""},
		"refs":    {"shown", "shown --rev one", "secret"},
		"callers": {"shown --depth 2", "shown --rev one"},
		"callees": {"secret", "secret --rev one"},
		"impls":   {"shown"},
		"routes":  {"", "--rev one"},
		"history": {"-p TARGET", "-p TARGET --rev one"},
		"check":   {"one", "one~..one", "two"},
		"tests":   {"--all one", "--all one~..one"},
		"diff":    {"-p --impact one", "-p --impact one~..one", "-p one..two", "-p two"},
		"commits": {"-p secret", "-p"},
		"sync":    {"", "--rev one", "--force"},
		"status":  {"--all"}, "log": {""}, "doctor": {""}, "gc": {""},
	}
	// These print nothing from a file. A push sends what "sync --rev" has indexed.
	readsNoFile := regexp.MustCompile(`^(hooks|shared|mcp|lsp|completion|stop)\b`)
	var printed strings.Builder
	for _, command := range commandsIn(r.run("vidx", "--help")) {
		equal(t, command+" is asked", questions[command] != nil, !readsNoFile.MatchString(command))
		for _, question := range withEach(questions[command], targets) {
			outcome := r.Try("vidx", strings.Fields(command+" --json "+question)...)
			equal(t, command+" "+question, planted.FindString(outcome.Stdout+outcome.Stderr), "")
			equal(t, command+" "+question+" is malformed", strings.Contains(outcome.Stderr, "vidx --help"), false)
			printed.WriteString(outcome.Stdout)
		}
	}
	contains(t, printed.String(), "CANARY is public")
	contains(t, printed.String(), "def secret():")
	sent := strings.Join(slices.Concat(r.server.Texts(), r.server.Prompts()), "\n")
	contains(t, sent, "An edit")
	equal(t, "what was sent to models", planted.FindString(sent), "")
}

func TestNoToolShowsASecret(t *testing.T) {
	t.Parallel()
	r, targets := repoWithSecrets(t)
	questions := map[string][]string{
		"search":     {`{"query": "secret CANARY", "full": true}`, `{"query": "secret", "full": true, "rev": "one"}`},
		"grep":       {`{"pattern": ".", "limit": 200}`, `{"pattern": ".", "limit": 200, "rev": "one"}`},
		"show":       {`{"target": "TARGET", "context": 9}`},
		"similar":    {`{"target": "TARGET", "full": true}`},
		"references": {`{"target": "shown"}`, `{"target": "shown", "rev": "one"}`},
		"outline":    {`{"path": "."}`, `{"path": "late.py"}`, `{"path": "book.ipynb"}`},
		"status":     {`{}`},
		"routes":     {`{}`},
		"history": {
			`{"target": "TARGET", "patch": true}`, `{"target": "TARGET", "rev": "one"}`,
			`{"query": "secret", "patch": true}`, `{"base": "one~", "patch": true, "impact": true}`,
		},
	}
	a := newTextAgent(t, r)
	var printed strings.Builder
	for tool, err := range a.session.Tools(t.Context(), nil) {
		check(t, err)
		equal(t, tool.Name+" is asked", questions[tool.Name] != nil, true)
		for _, question := range withEach(questions[tool.Name], targets) {
			answer := a.send(tool.Name, question).Content[0].(*sdk.TextContent).Text
			equal(t, tool.Name+" "+question, planted.FindString(answer), "")
			equal(t, question+" is malformed", strings.Contains(answer, "the arguments are"), false)
			printed.WriteString(answer)
		}
	}
	contains(t, printed.String(), "CANARY is public")
}

func TestTheLanguageServerShowsNoSecret(t *testing.T) {
	t.Parallel()
	r, _ := repoWithSecrets(t)
	r.write("ignored.py", codeWith("CANARYUNTRACKED"))
	r.sh(`echo ignored.py >.gitignore; echo 'crypt.py filter=crypt' >.gitattributes; ln -s .env link.py`)
	e := newEditor(t, r)
	private := strings.Fields(".env .kube/config moved/k.py moved/new.py late.py ignored.py crypt.py link.py")
	methods := strings.Fields("definition references implementation hover prepareCallHierarchy")
	var answers strings.Builder
	askAll := func() {
		for _, path := range append(private, "app.py", "example.py", "book.ipynb") {
			answers.WriteString(e.call("textDocument/documentSymbol", e.document(path)))
			for _, at := range []object{e.At(path, 0, 5), e.At(path, 0, 17), e.At(path, 2, 9), e.At(path, 3, 5)} {
				at["context"] = object{"includeDeclaration": true}
				for _, method := range methods {
					answer := e.call("textDocument/"+method, at)
					equal(t, method+" in "+path+" answers", answer != "null" && slices.Contains(private, path), false)
					answers.WriteString(answer)
				}
			}
		}
		answers.WriteString(e.call("workspace/symbol", object{"query": "CANARY"}))
		equal(t, "the uses of a public function", e.references(e.on("app.py", "shown"), false), "")
	}
	askAll()
	for _, path := range private {
		e.open(path, codeWith("CANARYOPENED")+"def CANARYUNSAVED(): shown(1)\n")
	}
	e.open("example.py", "def secret():\n    '''"+privateKey("CANARYUNSAVED")+"'''\n")
	askAll()
	contains(t, answers.String(), "def shown(secret)")
	contains(t, answers.String(), "def secret()")
	equal(t, "what the editor was told", planted.FindString(answers.String()+fmt.Sprint(e.Heard())), "")

	e.Close()
	r.sync()
	catalog, err := filepath.Glob(r.index("*.db*"))
	check(t, err)
	equal(t, "the catalog is found", len(catalog) > 0, true)
	for _, path := range catalog {
		stored, _ := os.ReadFile(path) // SQLite removes its log when the worker ends.
		equal(t, path+" has an unsaved name", strings.Contains(string(stored), "CANARYUNSAVED"), false)
	}
}
