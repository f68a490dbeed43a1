package syntax

import (
	"context"
	"strings"
	"testing"
	"time"

	python "github.com/tree-sitter/tree-sitter-python/bindings/go"
)

var hundredFunctions = strings.Repeat("def take(): return 1\n", 100)

func registeredHandles() int {
	handlesLock.RLock()
	defer handlesLock.RUnlock()
	return len(handles)
}

// spyContext notes how many handles are registered while tree-sitter asks whether to stop.
type spyContext struct {
	context.Context //nolint:containedctx // It is a context.
	handles         int
	delay           time.Duration
}

func (c *spyContext) Err() error {
	c.handles = registeredHandles()
	time.Sleep(c.delay)
	c.delay = 0
	return nil
}

func TestAParseLeavesNothingRegistered(t *testing.T) {
	ctx := &spyContext{Context: t.Context()}
	Parse(ctx, python.Language, hundredFunctions, hundredFunctions).Close()
	if ctx.handles == 0 {
		t.Fatal("nothing was registered during the parse, so this is not the binding's registry")
	}
	if left := registeredHandles(); left != 0 {
		t.Errorf("%d handles are left", left)
	}
}

func TestASlowMachineGivesTheSameTree(t *testing.T) {
	t.Parallel()
	ctx := &spyContext{Context: t.Context(), delay: 5100 * time.Millisecond}
	tree := Parse(ctx, python.Language, hundredFunctions, hundredFunctions)
	if ctx.delay != 0 || tree == nil {
		t.Fatal("the parse did not pause, or gave up after the pause")
	}
	defer tree.Close()
	functions := tree.Root().Children("function_definition")
	if len(functions) != 100 || functions[99].Field("name").Text() != "take" {
		t.Errorf("after a pause, the parse found %d functions", len(functions))
	}
}
