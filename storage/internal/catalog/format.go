package catalog

import (
	_ "embed" // for the schema
	"errors"
	"fmt"
)

//go:embed schema.sql
var schema string

//go:embed format2.sql
var format2 string

//go:embed format3.sql
var format3 string

//go:embed format4.sql
var format4 string

// migrations returns the scripts that make a catalog. The one at index n takes
// it from format n to format n+1. Scripts are only ever added.
func migrations() []string { return []string{schema, format2, format3, format4} }

// Format returns the version of the stored format that this vidx writes.
func Format() int { return len(migrations()) }

func (v View) format() int { return selectValue[int](v, `PRAGMA user_version`) }

func (db *DB) format() (format int, err error) {
	err = db.Read(func(tx ReadTx) error {
		format = tx.format()
		return nil
	})
	return format, err
}

// upgradeFrom brings a catalog of an older format up to the current one, and refuses a newer one.
func (db *DB) upgradeFrom(format int) error {
	switch {
	case format <= 0:
		return db.damaged(errors.New("it has no format version"))
	case format > Format():
		return tooNewError{format: format}
	case format < Format():
		return explainFailedUpgrade(db.migrate(migrations()))
	}
	return nil
}

func explainFailedUpgrade(err error) error {
	if err == nil || isDamage(err) {
		return err
	}
	const advice = `run "vidx sync" once as a user who can write to it`
	return fmt.Errorf("an earlier release made the index, and it could not be upgraded: %w; %s", err, advice)
}

// migrate runs the scripts that the catalog has not had yet, all in one transaction.
func (db *DB) migrate(scripts []string) error {
	return db.Write(func(tx WriteTx) error {
		// The format is read again, because another process may have migrated meanwhile.
		done := min(tx.format(), len(scripts))
		for _, script := range scripts[done:] {
			tx.session.run(script)
		}
		tx.session.run(fmt.Sprintf(`PRAGMA user_version = %d`, len(scripts)))
		return nil
	})
}
