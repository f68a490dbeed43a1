package source

import "testing"

func TestRoleOf(t *testing.T) {
	for file, want := range map[string]Role{
		"src/Button.js":              Code,
		"src/Button.stories.tsx":     Aside,
		"app/views/stories/show.erb": Code,
		"lib/shop.umd.js":            Aside,
		"3rdparty/zlib/inflate.c":    Aside,
		"docs/conf.py":               Aside,
		"docs/guide.md":              Prose,
		"internal/docs/render.go":    Code,
		"CHANGES":                    Prose,
	} {
		if got := RoleOf(file); got != want {
			t.Errorf("the role of %s is %v, want %v", file, got, want)
		}
	}
}
