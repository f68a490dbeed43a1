package main

// This part of the growth suite checks that no question takes quadratic time. Each kind of code here is one in which
// many declarations have the same name, the same file or the same owner.

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/vidx/vidx/internal/test/rig"
)

// repetition is code that consists of one piece many times over. In a path or a text, <n> is the number of the piece,
// and <next> that of the following one. The texts of one path are joined.
type repetition struct {
	name      string
	count     int               // This is the smaller of the two sizes.
	once      map[string]string // These texts come before the pieces.
	piece     map[string]string
	isEdited  bool // A second commit turns each "old" into "new".
	questions []string
}

// manyFiles returns the kinds of code that have a file for each piece.
func manyFiles() []repetition {
	return []repetition{
		{
			name: "a barrel", count: 500, questions: []string{"callers T7.get"},
			piece: map[string]string{
				"index.ts": "export * from './f<n>';\n",
				"f<n>.ts": "import { T<next> } from './index';\n" +
					"export class T<n> {\n  get() { new T<next>().get(); }\n}\n",
			},
		},
		{
			name: "a barrel of Python", count: 500, questions: []string{"callers T7.get"},
			piece: map[string]string{
				"p/__init__.py": "from .f<n> import *\n",
				"p/f<n>.py":     "import p\nclass T<n>:\n  def get(self):\n    p.T<next>().get()\n",
			},
		},
		{
			name: "static functions of C", count: 500, questions: []string{"callers f7.c:init", "callers init"},
			piece: map[string]string{
				"f<n>.c": "static int init(void) { return <n>; }\nint use<n>(void) { return init(); }\n",
			},
		},
		{
			name: "nested classes of C#", count: 500, questions: []string{"callers T7.Builder.Get", "callers Get"},
			piece: map[string]string{
				"f<n>.cs": "namespace App;\nclass T<n> {\n  class Builder { public void Get() {} }\n" +
					"  void Use() { new Builder().Get(); }\n}\n",
			},
		},
		{
			name: "extensions of Swift", count: 500, questions: []string{"callers V7.render"},
			once: map[string]string{"app.swift": "class App {}\n"},
			piece: map[string]string{
				"f<n>.swift": "struct V<n> {\n  func render() {}\n}\n" +
					"extension App {\n  func m<n>() { V<n>().render() }\n}\n",
			},
		},
		{
			name: "one open class of Ruby", count: 500, questions: []string{"callers V7.render"},
			piece: map[string]string{
				"f<n>.rb": "class V<n>\n  def render; end\nend\n" +
					"class App\n  def m<n>\n    V<n>.new.render\n  end\nend\n",
			},
		},
		{
			name: "one package of Go", count: 500, questions: []string{"callers T7.Get", "impls Getter"},
			once: map[string]string{"a.go": "package a\n\ntype Getter interface{ Get() }\n"},
			piece: map[string]string{
				"f<n>.go": "package a\n\ntype T<n> struct{}\n\nfunc (T<n>) Get() { T<next>{}.Get() }\n",
			},
		},
		{
			name: "subclasses in Java", count: 500, questions: []string{"callers T7.get", "impls Base.get"},
			once: map[string]string{"Base.java": "package a;\nclass Base {\n  void get() {}\n}\n"},
			piece: map[string]string{
				"T<n>.java": "package a;\nclass T<n> extends Base {\n  void get() { new T<next>().get(); }\n}\n",
			},
		},
	}
}

// editsAndLongFiles returns the other kinds.
func editsAndLongFiles() []repetition {
	return []repetition{
		{
			name: "functions in one file", count: 2000,
			questions: []string{"callers target", "grep target", "refs target"},
			once:      map[string]string{"a.go": "package a\n\nfunc target() {}\n"},
			piece:     map[string]string{"a.go": "func f<n>() {\n\ttarget()\n}\n"},
		},
		{
			name: "edits in one file", count: 1200, isEdited: true,
			questions: []string{"diff HEAD~", "history f7", "commits --limit 1"},
			piece:     map[string]string{"a.py": "def f<n>(order, cart):\n    return order.price<n> + cart.old(0)\n"},
		},
		{
			name: "edited methods of one name", count: 200, isEdited: true, questions: []string{"diff HEAD~ --impact"},
			piece: map[string]string{
				"f<n>.py": "class T<n>:\n  def get(self):\n    return 'old'\ndef f<n>(t: T<n>):\n  return t.get()\n",
			},
		},
	}
}

// scaling times each question beside the same one about a tenth of the code.
func (b *bench) scaling(context.Context) error {
	defer os.RemoveAll(b.sub("scaling").Dir)
	for i, r := range append(manyFiles(), editsAndLongFiles()...) {
		small, err := b.repeatedRepo(fmt.Sprint("scaling/small", i), r, r.count)
		if err != nil {
			return err
		}
		large, err := b.repeatedRepo(fmt.Sprint("scaling/large", i), r, 10*r.count)
		if err != nil {
			return err
		}
		for _, question := range r.questions {
			args := strings.Fields(question)
			c := comparison{
				name: r.name + ", " + question, goal: "15", rounds: 3,
				// Only the outline of the small file would fit into the cache.
				subject:  newTrial(large, "vidx", args...).after(forget(large, "outlines")),
				baseline: newTrial(small, "vidx", args...).after(forget(small, "outlines")),
			}
			if err := c.run(); err != nil {
				return err
			}
		}
	}
	return nil
}

// repeatedRepo makes and indexes a repository with a number of pieces. It has no model.
func (b *bench) repeatedRepo(name string, r repetition, count int) (rig.Tree, error) {
	if err := os.RemoveAll(b.sub(name).Dir); err != nil {
		return rig.Tree{}, err
	}
	files := r.files(count)
	tree, err := b.kept(name, func(tree rig.Tree) error { return writeAll(tree, files, strings.NewReplacer()) })
	if err != nil {
		return tree, err
	}
	tree = tree.With("VIDX_MODEL=none")
	if r.isEdited {
		if err := writeAll(tree, files, strings.NewReplacer("old", "new")); err != nil {
			return tree, err
		}
		if err := tree.Commit(); err != nil {
			return tree, err
		}
	}
	_, err = tree.Run("vidx", "sync")
	return tree, err
}

// files returns the texts that make up each file.
func (r repetition) files(count int) map[string][]string {
	files := map[string][]string{}
	for path, text := range r.once {
		files[path] = []string{text}
	}
	for n := range count {
		numbers := strings.NewReplacer("<n>", strconv.Itoa(n), "<next>", strconv.Itoa((n+1)%count))
		for pattern, text := range r.piece {
			path := numbers.Replace(pattern)
			files[path] = append(files[path], numbers.Replace(text))
		}
	}
	return files
}

func writeAll(tree rig.Tree, files map[string][]string, edit *strings.Replacer) error {
	for path, texts := range files {
		if err := tree.Write(path, edit.Replace(strings.Join(texts, ""))); err != nil {
			return err
		}
	}
	return nil
}
