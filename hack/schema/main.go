// Command schema writes the JSON Schema of guardbee.yaml, from the model's tags and comments. Run it
// from the repository's root, with the file to write.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"reflect"

	"github.com/invopop/jsonschema"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const module = "github.com/guardbee/guardbee"

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./hack/schema FILE")
	}
	text, err := generate()
	if err == nil {
		err = os.WriteFile(os.Args[1], text, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate() ([]byte, error) {
	reflector := &jsonschema.Reflector{FieldNameTag: "yaml", RequiredFromJSONSchemaTags: true, Anonymous: true, ExpandedStruct: true, Mapper: special}
	for _, folder := range []string{"internal/config", "pkg/guardrail"} {
		if err := reflector.AddGoComments(module, folder, jsonschema.WithFullComment()); err != nil {
			return nil, fmt.Errorf("reading the comments in %s: %w", folder, err)
		}
	}
	schema := reflector.Reflect(config.File{})
	schema.Definitions["Guardrail"].AnyOf = []*jsonschema.Schema{{Required: []string{"checks"}}, {Required: []string{"mutations"}}}
	schema.Title = "guardbee.yaml"
	text, err := json.MarshalIndent(schema, "", "  ")
	return append(text, '\n'), err
}

// special describes the types that are not written as their Go kind suggests.
func special(t reflect.Type) *jsonschema.Schema {
	switch t {
	case reflect.TypeFor[guardrail.Manifest]():
		return &jsonschema.Schema{Type: "object"}
	case reflect.TypeFor[guardrail.Param]():
		return jsonschema.TrueSchema
	case reflect.TypeFor[guardrail.Version]():
		return &jsonschema.Schema{Type: "string", Pattern: guardrail.VersionPattern}
	}
	return nil
}
