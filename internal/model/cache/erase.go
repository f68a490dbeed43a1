package cache

// This file removes vectors on purpose. It does so even while the cache is off, because it may have been on before
// and may be on again. Unlike reading and adding, it reports its failures.

import (
	"database/sql"
	"fmt"

	"github.com/vidx/vidx/internal/code/chunk"
)

// Drop removes all the vectors of the model.
func (v Vectors) Drop() error {
	if v.cache.Size() == 0 {
		return nil
	}
	err := v.cache.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM vectors WHERE model = ? AND server = ?`, v.model, v.server)
		return err
	})
	return v.cache.explainErasing(err)
}

// Erasure says which vectors to erase: those of some chunks' code and descriptions.
type Erasure struct {
	// Identity limits it to the vectors of one model, from any server. If it is empty, those of all models go.
	Identity string
	Chunks   []chunk.ID
}

// Erase removes vectors, and rewrites the file so that nothing of them is left in it.
func (c *Cache) Erase(erasures []Erasure) error {
	if c.Size() == 0 {
		return nil
	}
	err := c.write(func(tx *sql.Tx) error {
		const statement = `DELETE FROM vectors WHERE chunk` + inList + ` AND (? OR model = ?)`
		for _, e := range erasures {
			if _, err := tx.Exec(statement, list(e.Chunks), e.Identity == "", chunk.IDOf(e.Identity)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return c.explainErasing(err)
	}
	// Even if no row went just now, one that the limit pushed out may still stand in the unused part of a page.
	err = c.use(func(db *sql.DB) error {
		_, err := db.Exec(`VACUUM`)
		return err
	})
	if isDamage(err) {
		err = c.remove()
	}
	return c.explainErasing(err)
}

func (c *Cache) explainErasing(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot remove vectors from the cache: %w; try again, or delete %s", err, c.path())
}
