package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

const schemaFile = "docs/guardbee.schema.json"

func TestTheSchema(t *testing.T) {
	t.Chdir("../..")
	generated, err := generate()
	require.NoError(t, err)
	checkedIn, err := os.ReadFile(schemaFile)
	require.NoError(t, err)
	require.Equal(t, string(generated), string(checkedIn), "run make schema")

	validate := func(part string, text []byte) error {
		schema, err := jsonschema.NewCompiler().Compile(schemaFile + part)
		require.NoError(t, err)
		text, err = yaml.YAMLToJSON(text)
		require.NoError(t, err)
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		require.NoError(t, err)
		return schema.Validate(value)
	}
	for pattern, part := range map[string]string{
		"examples/*/guardbee.yaml": "", "internal/config/testdata/v1/guardbee.yaml": "", "internal/config/testdata/v1/guardrails/*": "#/$defs/Guardrail",
	} {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, paths)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			// The loader reads a bare 4.20 as it is written, but to an editor it is the number 4.2.
			assert.NoError(t, validate(part, bytes.ReplaceAll(text, []byte(" 4.20"), []byte(` "4.20"`))), path)
		}
	}

	const head = "apiVersion: guardbee.managed.openshift.io/v1\nkind: Configuration\n"
	for text, cause := range map[string]string{
		"kind: Configuration":                                 "missing property 'apiVersion'",
		head + "overides: {}":                                 "'overides' not allowed",
		head + "overrides: {a: {mode: enforce}}":              "/overrides/a/mode",
		head + "overrides: {a: {enabled: maybe}}":             "/overrides/a/enabled",
		head + "native: {minVersion: '4'}":                    "/native/minVersion",
		head + "guardrails: [{name: a}]":                      "missing property 'checks'",
		head + "guardrails: [{match: {operations: [PATCH]}}]": "/guardrails/0/match/operations/0",
		head + "guardrails: [{examples: [{object: text}]}]":   "/guardrails/0/examples/0/object",
	} {
		assert.ErrorContains(t, validate("", []byte(text)), cause)
	}
}
