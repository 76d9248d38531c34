package input_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/guardbee/guardbee/internal/input"
)

const (
	pod     = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\n"
	podJSON = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}}`
)

func kinds(text string) (found []string, err error) {
	err = input.Each(input.Stdin, strings.NewReader(text), 1<<20, func(object input.Object) error {
		found = append(found, object.APIVersion+" "+object.Kind)
		return nil
	})
	return found, err
}

func TestEveryWayOfSavingTwoObjects(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(pod + "---\n" + pod)
	require.NoError(t, err)
	for _, text := range []string{
		"---\n# Source: chart/empty.yaml\n---\n" + pod + "...\n# end\n--- # next\n" + pod + "---\n",
		"\ufeff" + strings.ReplaceAll(pod+"---\n"+pod, "\n", "\r\n"),
		wide,
		podJSON + "\n" + podJSON,
		podJSON + "\n---\n" + pod,
		`{"apiVersion": "v1", "kind": "List", "items": [` + podJSON + "," + podJSON + "]}",
		"apiVersion: v1\nkind: PodList\nitems: [{metadata: {name: a}}, {metadata: {name: b}}]",
	} {
		found, err := kinds(text)
		require.NoError(t, err, text)
		assert.Equal(t, []string{"v1 Pod", "v1 Pod"}, found, text)
	}
}

func TestNoObjectIsLostSilently(t *testing.T) {
	for text, cause := range map[string]string{
		pod + pod:           "standard input:5: a second kind in one document",
		pod + "...\n" + pod: "standard input:5: content after the end of a document",
		strings.ReplaceAll(pod+"---\n"+pod, "\n", "\r"): "bare carriage return",
		pod + "---\nname: a":                            "document 2: not a Kubernetes object",
		pod + "---\na: [":                               "document 2: ",
		podJSON + podJSON + podJSON[:20]:                "document 3: ",
		"apiVersion: v1\nkind: List\nitems: [1]":        "document 1, item 1: not a Kubernetes object",
		strings.Repeat("#", 1<<20+1):                    "larger than the limit of 1 MiB",
	} {
		_, err := kinds(text)
		assert.ErrorContains(t, err, cause)
	}
}
