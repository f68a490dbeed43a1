package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/vidx/vidx/internal/test/rig"
)

func TestNeovimWithTheSetupOfTheManual(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	probe := r.Try("nvim", "--clean", "--headless", "+if !has('nvim-0.11') | cquit | endif", "+quit")
	rig.Need(t, probe.Status == 0, "Neovim 0.11 or later")
	r.write("cart.py", "\uFEFFclass Cart:\r\n    def total(self):\r\n        \"\"\"Adds up the items.\"\"\"\r\n\r\n"+
		"class Gift(Cart):\r\n    def total(self): pass\r\n")
	r.write("pay.py", "from cart import Cart\n\ndef pay():\n    return '😀😀😀é', Cart().total()\n")
	r.sh("git add -A; git commit -qm 'Add a cart'")

	page, err := os.ReadFile(filepath.Join(projectRoot, "docs/editors.md"))
	check(t, err)
	setup := r.beside("init.lua").Dir
	check(t, os.WriteFile(setup, []byte(firstGroups("(?s)```lua\n(.*?)```", string(page))[0]), 0o666))
	script, err := filepath.Abs(filepath.Join(projectRoot, "testdata/neovim.lua"))
	check(t, err)

	printed := r.run("nvim", "--headless", "-n", "-i", "NONE", "-u", setup, "-l", script)
	printed = regexp.MustCompile(`in \w+ by .* on [\d-]+`).ReplaceAllString(printed, "…")
	equal(t, "what Neovim saw", printed, `jumped to cart.py:2 total(self):
reference pay.py:4:37     return '😀😀😀é', Cart().total()
implementation cart.py:6:9     def total(self): pass
symbol cart.py:1:7 [Class] Cart
symbol cart.py:2:9 [Method] total
symbol cart.py:5:7 [Class] Gift
symbol cart.py:6:9 [Method] total
found cart.py:5:7 [Class] Gift
caller pay
callee Cart
callee Cart.total
hover def total(self) Adds up the items. Last changed …: Add a cart
unsaved cart.py:4:9     def total(self):
jumped to cart.py:4 total(self):
problem gone total
`)
}
