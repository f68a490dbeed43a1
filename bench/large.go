package main

// The suite "large" times what a very large tree adds to every command, in a checkout of Linux that it may commit to.

import (
	"context"
	"fmt"
	"path/filepath"
)

func (b *bench) large(context.Context) error {
	tree := b.In(filepath.Join(b.checkouts, "linux")).With("VIDX_MODEL=none")
	if b.checkouts == "" || !exists(tree.Dir) {
		return fmt.Errorf("%w linux in -checkouts", errMissing)
	}
	if _, err := tree.Run("vidx", "sync"); err != nil {
		return err
	}
	fmt.Printf("core.fsmonitor is %q\n", tree.Try("git", "config", "core.fsmonitor").Stdout)
	const edit = `echo "int edited$$;" >>net/ipv4/tcp_rate.c; git commit -qm edit net/ipv4/tcp_rate.c; sleep 0.1`
	commitEdit := func() error {
		_, err := tree.Run("sh", "-ec", edit)
		return err
	}
	sync := newTrial(tree, "vidx", "sync")
	const rounds = 9
	return runAll([]comparison{
		{
			name: "search, and with --no-sync", goal: "1.5 with a monitor", rounds: rounds,
			subject: newTrial(tree, "vidx", "search", timedQuery), baseline: searchWithoutSync(tree),
		},
		{
			name: "sync of a committed edit, and of none", goal: "1.25", rounds: rounds,
			subject: sync.after(commitEdit), baseline: sync,
		},
	})
}
