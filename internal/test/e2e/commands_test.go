package e2e

import (
	"strings"
	"testing"
)

// The commands that "vidx tests" prints run the listed tests, and no others, from any folder.
func TestPrintedCommandsRunTheListedTests(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.write("it's py/shop.py", "def one():\n    return 41\n")
	r.write("it's py/setup.cfg", "")
	r.write("it's py/test_shop.py", `import unittest
from shop import one

class Shop(unittest.TestCase):
    def test_one(self):
        print("RAN", one())

    def test_other(self):
        print("RAN other")
`)
	r.write("docs/notes.md", "Notes.\n")
	r.write(".gitignore", "__pycache__\n")
	r.commit()
	r.write("it's py/shop.py", "def one():\n    return 42\n")
	first := r.sh("cd docs; vidx tests --commands -n 1 HEAD | sh -e")
	contains(t, first, "RAN 42")
	equal(t, "the other test ran", strings.Contains(first, "RAN other"), false)
	contains(t, r.sh("vidx tests --commands --all HEAD | sh -e"), "RAN other")
}
