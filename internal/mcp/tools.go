package mcp

// This file lists the tools, and declares and checks their arguments.

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/indexing"
)

func tools() []tool {
	return []tool{
		newTool(searchDoc(), search),
		newTool(showDoc(), show),
		newTool(grepDoc(), grep),
		newTool(referencesDoc(), references),
		newTool(routesDoc(), routes),
		newTool(similarDoc(), similar),
		newTool(outlineDoc(), outline),
		newTool(historyDoc(), history),
		newTool(statusDoc(), status),
	}
}

// toolDoc is what an agent is told about a tool.
type toolDoc struct {
	name        string
	description string
	// arguments has descriptions by JSON name. They are not struct tags, because a tag cannot be wrapped.
	arguments map[string]string
}

// targetDoc describes an argument that points at an element.
const targetDoc = "a name (Serve, Server.Serve, http.Server), PATH:LINE or an id"

// toolFunc answers one call from an open index.
type toolFunc[In any] func(context.Context, *indexing.Index, In, *reply) error

type tool struct {
	toolDoc
	input reflect.Type
	run   toolFunc[string] // It takes the arguments as JSON.
}

func newTool[In any](doc toolDoc, run toolFunc[In]) tool {
	decodeAndRun := func(ctx context.Context, ix *indexing.Index, arguments string, r *reply) error {
		var in In
		if err := json.Unmarshal([]byte(arguments), &in); err != nil {
			return err
		}
		return run(ctx, ix, in, r)
	}
	return tool{toolDoc: doc, input: reflect.TypeFor[In](), run: decodeAndRun}
}

// declare returns the declaration of a read-only tool, and the schema of its arguments in the form that checks them.
func (t tool) declare() (*sdk.Tool, *jsonschema.Resolved, error) {
	// Left to itself, the library would give a list two types, "null" and "array", which some clients refuse.
	list := &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Type: "string"}}
	special := map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[[]string](): list}
	schema, err := jsonschema.ForType(t.input, &jsonschema.ForOptions{TypeSchemas: special})
	if err != nil {
		return nil, nil, err
	}
	for name, description := range t.arguments {
		if schema.Properties[name] == nil {
			return nil, nil, fmt.Errorf("the described argument %q does not exist", name)
		}
		schema.Properties[name].Description = description
	}
	resolved, err := schema.Resolve(nil)
	annotations := &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}
	declared := &sdk.Tool{Name: t.name, Description: t.description, InputSchema: schema, Annotations: annotations}
	return declared, resolved, err
}

// checkArguments returns the arguments of a call in one spelling. It is more lenient than the schema, which has to be
// plain: a single string may stand for a list, and null for an argument that is left out.
func checkArguments(given json.RawMessage, schema *jsonschema.Resolved) (string, error) {
	var arguments map[string]any
	if len(given) > 0 {
		if err := json.Unmarshal(given, &arguments); err != nil {
			return "", fmt.Errorf("the arguments are not a JSON object: %w", err)
		}
	}
	maps.DeleteFunc(arguments, func(_ string, value any) bool { return value == nil })
	for name, property := range schema.Schema().Properties {
		if single, isString := arguments[name].(string); isString && property.Type == "array" {
			arguments[name] = []any{single}
		}
	}
	if err := schema.Validate(arguments); err != nil {
		return "", fmt.Errorf("%w; the arguments are %s", err, strings.Join(schema.Schema().PropertyOrder, ", "))
	}
	mended, err := json.Marshal(arguments)
	return string(mended), err
}

// filters are the arguments of every tool that lists code.
type filters struct {
	Limit int `json:"limit,omitempty"`
	api.Scope
	commonArgs
}

func (f filters) listOptions() api.ListOptions {
	return api.ListOptions{Scope: f.Scope, Limit: min(cmp.Or(f.Limit, defaultLines), maxLines)}
}
