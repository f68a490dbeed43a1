package main

// The shared suite measures the shared index, on the server that VIDX_TEST_POSTGRES names.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/bench/internal/questions"
	"github.com/vidx/vidx/internal/shared"
	"github.com/vidx/vidx/internal/test/rig"
)

const sharedRepos = 20

func (b *bench) shared(ctx context.Context) error {
	if err := withDatabase(ctx, b.sharedSpeed); err != nil {
		return err
	}
	return withDatabase(ctx, b.sharedRanking)
}

// withDatabase makes a scratch database, calls use with the variable that names it to vidx, and drops it.
func withDatabase(ctx context.Context, use func(urlVariable string) error) error {
	server := os.Getenv(rig.PostgresVariable)
	if server == "" {
		return fmt.Errorf("%w %s", errMissing, rig.PostgresVariable)
	}
	db, err := rig.NewDatabase(ctx, server)
	if err != nil {
		return err
	}
	useErr := use("VIDX_SHARED_URL=" + db.String())
	dropErr := db.Drop(ctx)
	return errors.Join(useErr, dropErr)
}

// sharedSpeed times pushes and searches. Each repository that it pushes is a twenty-fifth of two variations of the Go
// source tree. All are commits of one local index, so that nothing has to be embedded for them.
func (b *bench) sharedSpeed(urlVariable string) error {
	model, err := b.staticModel()
	if err != nil {
		return err
	}
	local, _, err := b.indexed("twice", variedCopies(b.goSource(""), 2, 1), model)
	if err != nil {
		return err
	}
	team := local.With(urlVariable)

	var chunks int
	var pushTime time.Duration
	for i := range sharedRepos {
		commit, err := commitPart(local, i)
		if err != nil {
			return err
		}
		name := fmt.Sprint("repo", i)
		start := time.Now()
		pushed, err := rig.JSON[shared.Pushed](team, "shared", "push", "--no-index", "--name", name, "--rev", commit)
		if err != nil {
			return err
		}
		pushTime += time.Since(start)
		chunks += pushed.Chunks
	}
	gcCost, err := measure(team.Command("vidx", "shared", "gc"))
	if err != nil {
		return err
	}
	fmt.Printf("%d chunks in %d repositories: pushed at %.0f a second (goal 3,000); ",
		chunks, sharedRepos, float64(chunks)/pushTime.Seconds())
	fmt.Printf("gc and the HNSW index then took %.0fs\n", gcCost.Time.Seconds())
	return b.sharedSearch(team)
}

// commitPart makes and indexes a commit of every twenty-fifth file, and returns its id. Different parts share no file.
func commitPart(tree rig.Tree, part int) (string, error) {
	const script = `git read-tree --empty
		git ls-tree -r start | awk "NR % 25 == $0" | git update-index --index-info
		commit=$(git commit-tree -m part $(git write-tree))
		vidx sync --rev $commit >&2
		echo $commit`
	out, err := tree.With("GIT_INDEX_FILE=.git/part").Run("sh", "-ec", script, strconv.Itoa(part))
	return strings.TrimSpace(out), err
}

func (b *bench) sharedSearch(tree rig.Tree) error {
	queries, err := b.queries()
	if err != nil {
		return err
	}
	scopes := [][]string{{"--shared"}, {"--repo", "repo3"}, {"--shared", "--path", "*/net"}}
	costs, err := measureSearches(tree, scopes, queries[:20])
	if err != nil {
		return err
	}
	for i, scope := range scopes {
		typical := median(costs[i]).Time.Round(time.Millisecond)
		slow := percentile(costs[i], 90).Time.Round(time.Millisecond)
		fmt.Printf("search %-24s median %s, nine in ten within %s (goal 150ms)\n",
			strings.Join(scope, " "), typical, slow)
	}
	printRatio("search with a path filter, and without", "1", median(costs[2]), median(costs[0]))
	recall, err := sharedRecall(tree, queries[:100])
	if err != nil {
		return err
	}
	fmt.Printf("recall@10 %.3f (goal 0.95)\n", recall)
	return nil
}

// measureSearches returns the cost of each query in each scope. The scopes take turns.
func measureSearches(tree rig.Tree, scopes [][]string, queries []string) ([][]cost, error) {
	costs := make([][]cost, len(scopes))
	for _, query := range queries {
		var trials []trial
		for _, flags := range scopes {
			args := slices.Concat([]string{"search"}, flags, []string{"--", query})
			trials = append(trials, newTrial(tree, "vidx", args...))
		}
		ofQuery, err := medianCosts(1, trials...)
		if err != nil {
			return nil, err
		}
		for i, c := range ofQuery {
			costs[i] = append(costs[i], c)
		}
	}
	return costs, nil
}

// sharedRecall returns the share of the ten nearest chunks that the server's index finds. A result counts if it scores
// as well as the last exact one, so that ties do no harm.
func sharedRecall(tree rig.Tree, queries []string) (float64, error) {
	searchWith := func(vectors, query string) (api.Results, error) {
		return rig.JSON[api.Results](tree,
			"search", "--shared", "--mode", "semantic", "--vectors", vectors, "--", query)
	}
	correct := 0
	for _, query := range queries {
		exact, err := searchWith("exact", query)
		if err != nil {
			return 0, err
		}
		found, err := searchWith("auto", query)
		if err != nil {
			return 0, err
		}
		lowest := exact.Results[len(exact.Results)-1].Score
		for _, result := range found.Results {
			if result.Score >= lowest {
				correct++
			}
		}
	}
	return float64(correct) / float64(10*len(queries)), nil
}

// sharedRanking pushes all the labelled repositories, and compares the ranking in the shared index with the local one.
func (b *bench) sharedRanking(urlVariable string) error {
	sets, err := b.relevanceGroups()
	if err != nil {
		return err
	}
	for _, set := range sets {
		if _, err := set.tree.With(urlVariable).Run("sh", "-ec", "vidx sync; vidx shared push"); err != nil {
			return err
		}
	}

	var localMean, sharedMean float64
	for _, set := range sets {
		tree := set.tree.With(urlVariable)
		weight := 1 / float64(len(sets)*len(set.questions)) // Each repository counts alike.
		for _, q := range set.questions {
			localHits, err := searchHits(tree, q.Text, "--no-sync")
			if err != nil {
				return err
			}
			sharedHits, err := searchHits(tree, q.Text, "--repo="+set.repo())
			if err != nil {
				return err
			}
			localMean += weight * questions.NDCG(q, localHits)
			sharedMean += weight * questions.NDCG(q, sharedHits)
		}
	}
	fmt.Printf("NDCG@10: local %.3f, shared %.3f (goal: within 0.03)\n", localMean, sharedMean)
	return nil
}
