// Package docs gives the binary the one file here that it prints.
package docs

import _ "embed"

// Schema is the JSON Schema of guardbee.yaml, which hack/schema writes.
//
//go:embed guardbee.schema.json
var Schema string
