package catalog

import (
	"errors"
	"path/filepath"
	"testing"
)

func TestMigrationIsOneTransaction(t *testing.T) {
	path := filepath.Join(t.TempDir(), "catalog.db")
	err := Create(path)
	c, openErr := Open(path)
	if err = errors.Join(err, openErr); err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	const next = `CREATE TABLE later (x)`
	if err := c.migrate(append(migrations(), next, `no SQL`)); err == nil {
		t.Fatal("a broken migration passed")
	}
	if format, err := c.format(); format != Format() {
		t.Fatal(format, err)
	}
	err = c.migrate(append(migrations(), next)) // which fails if the table was left behind
	if format, _ := c.format(); err != nil || format != Format()+1 {
		t.Fatal(format, err)
	}
}
