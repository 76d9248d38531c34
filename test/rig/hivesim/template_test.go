package hivesim_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/test/rig/hivesim"
)

const template = `
apiVersion: template.openshift.io/v1
kind: Template
parameters:
- {name: TAG, required: true}
- {name: COUNT, value: "2"}
objects:
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata: {name: "set-${TAG}"}
  spec:
    resources:
    - {apiVersion: example.com/v1, kind: Config, metadata: {namespace: kept}, count: "${{COUNT}}", text: "${OTHER} ^a$"}
`

func TestProcess(t *testing.T) {
	sets, err := hivesim.Process([]byte(template), map[string]string{"TAG": "v1"})
	require.NoError(t, err)
	require.Len(t, sets, 1)
	assert.Equal(t, "set-v1", sets[0].Name)
	assert.JSONEq(t, `{"apiVersion": "example.com/v1", "kind": "Config", "metadata": {"namespace": "kept"}, "count": 2, "text": "${OTHER} ^a$"}`,
		string(sets[0].Spec.Resources[0].Raw))
}

func TestProcessRefuses(t *testing.T) {
	tag := map[string]string{"TAG": "v1"}
	for want, test := range map[string]struct {
		template string
		params   map[string]string
	}{
		"TAG is required":          {template, nil},
		"no parameter TGA":         {template, map[string]string{"TGA": "v1"}},
		"not Template":             {"kind: List", nil},
		"not a SelectorSyncSet":    {strings.Replace(template, "SelectorSyncSet", "SyncSet", 1), tag},
		`unknown field "resource"`: {strings.Replace(template, "resources", "resource", 1), tag},
	} {
		_, err := hivesim.Process([]byte(test.template), test.params)
		assert.ErrorContains(t, err, want)
	}
}
