package mcp

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// toolDoc is what an agent is told about a tool.
type toolDoc struct {
	name        string
	description string
	arguments   fieldDocs
	answer      fieldDocs
}

// fieldDocs holds the descriptions of fields by their JSON names. "results.also" is the field "also" of each item in
// the list "results". The descriptions are not struct tags, because a tag cannot be wrapped.
type fieldDocs map[string]string

// declareTool returns the declaration of a read-only tool, with schemas that are derived from In and Out. It also
// returns the schema of the arguments in the form that checks them.
func declareTool[In, Out any](doc toolDoc) (*sdk.Tool, *jsonschema.Resolved, error) {
	input, err := schemaFor[In](doc.arguments)
	if err != nil {
		return nil, nil, err
	}
	output, err := schemaFor[Out](doc.answer)
	if err != nil {
		return nil, nil, err
	}
	arguments, err := input.Resolve(nil)
	return &sdk.Tool{
		Name:         doc.name,
		Description:  doc.description,
		InputSchema:  input,
		OutputSchema: output,
		Annotations:  &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
	}, arguments, err
}

// schemaFor returns the JSON schema of T, with its fields described.
func schemaFor[T any](docs fieldDocs) (*jsonschema.Schema, error) {
	// Left to itself, the library would give a list two types, "null" and "array", which some clients refuse.
	list := &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Type: "string"}}
	special := map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[stringList](): list}
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: special})
	if err != nil {
		return nil, err
	}
	for path, description := range docs {
		field := findField(schema, path)
		if field == nil {
			return nil, fmt.Errorf("the described field %q does not exist", path)
		}
		field.Description = description
	}
	return schema, nil
}

// findField returns the schema of the field at a dotted path, or nil if there is no such field.
func findField(schema *jsonschema.Schema, path string) *jsonschema.Schema {
	for name := range strings.SplitSeq(path, ".") {
		if schema.Items != nil {
			schema = schema.Items
		}
		schema = schema.Properties[name]
		if schema == nil {
			return nil
		}
	}
	return schema
}

// stringList is an argument that is a list of strings.
type stringList []string

// decodeArguments checks the arguments of a call. It is more lenient than the schema, which has to be plain: a single
// string may stand for a list, and null for an argument that is left out.
func decodeArguments[In any](given json.RawMessage, schema *jsonschema.Resolved) (In, error) {
	var in In
	var arguments map[string]any
	if len(given) > 0 {
		if err := json.Unmarshal(given, &arguments); err != nil {
			return in, fmt.Errorf("the arguments are not a JSON object: %w", err)
		}
	}
	maps.DeleteFunc(arguments, func(_ string, value any) bool { return value == nil })
	for name, property := range schema.Schema().Properties {
		if single, isString := arguments[name].(string); isString && property.Type == "array" {
			arguments[name] = []any{single}
		}
	}
	if err := schema.Validate(arguments); err != nil {
		names := strings.Join(schema.Schema().PropertyOrder, ", ")
		return in, fmt.Errorf("%w; the arguments are %s", err, names)
	}
	mended, err := json.Marshal(arguments)
	if err != nil {
		return in, err
	}
	err = json.Unmarshal(mended, &in)
	return in, err
}
