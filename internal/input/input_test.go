package input_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"k8s.io/apimachinery/pkg/util/yaml"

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
		podJSON + "\r\n" + podJSON + "\r\n# end\r\n",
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
		pod + pod:           "document 1: line 5: a second kind in one document",
		pod + "...\n" + pod: "document 1: line 5: content after the end of a document",
		strings.ReplaceAll(pod+"---\n"+pod, "\n", "\r"): "bare carriage return",
		pod + "---\nname: a":                            "document 2: not a Kubernetes object",
		pod + "---\na: [":                               "document 2: ",
		podJSON + "\n{a: b}\n\n{c: d}":                  "document 2: invalid character",
		podJSON + podJSON + podJSON[:20]:                "document 3: ",
		"apiVersion: v1\nkind: List\nitems: [1]":        "document 1, item 1: not a Kubernetes object",
		strings.Repeat("#", 1<<20+1):                    "larger than the limit of 1 MiB",
	} {
		_, err := kinds(text)
		assert.ErrorContains(t, err, cause)
	}
}

// places lists the line of each object, and of each error after an exclamation mark.
func places(text string) (found []string) {
	for object, err := range input.All(input.Stdin, strings.NewReader(text), 1<<20) {
		if bad, isDocument := errors.AsType[*input.Error](err); isDocument {
			found = append(found, fmt.Sprint("!", bad.Line))
		} else {
			found = append(found, fmt.Sprint(object.Line))
		}
	}
	return found
}

func TestEachObjectAndErrorHasItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"---\n# a\n" + pod + "---\n\n" + pod:                                                            "3 8",
		pod + "---\nkind: Pod\nspec:\n\ta: b\n---\n" + pod:                                              "1 !7 9",
		"\n" + podJSON + "\n\n" + podJSON + "\n{":                                                       "2 4 !5",
		`{"apiVersion": "v1", "kind": "List", "items": [` + "\n" + podJSON + ",\n1,\n" + podJSON + "]}": "2 !3 4",
		"apiVersion: v1\nitems:\n- metadata:\n    finalizers:\n    - a\n# b\n- {}\nkind: PodList":       "3 7",
		"{{- if .a }}\n{{- if .b }}\n" + pod:                                                            "!1",
		"\napiVersion: v1\nkind: PodList\nitems: [{}, {}]":                                              "2 2",
	} {
		assert.Equal(t, strings.Fields(want), places(text), text)
		assert.Equal(t, strings.Fields(want), places(strings.ReplaceAll(text, "\n", "\r\n")), text)
	}
}

func TestAnObjectComesBeforeTheRestOfItsFileIsRead(t *testing.T) {
	for _, text := range []string{pod + "---\n", podJSON + "\n"} {
		file := strings.NewReader(strings.Repeat(text, 5000))
		for _, err := range input.All(input.Stdin, file, 1<<20) {
			require.NoError(t, err)
			break
		}
		assert.Greater(t, int64(file.Len()), file.Size()*9/10)
	}
}

func TestAliasesAreBounded(t *testing.T) {
	repeated := func(size, times int) string {
		return pod + "a: &a " + strings.Repeat("x", size) + "\nb: [" + strings.Repeat("*a, ", times) + "]\n"
	}
	_, err := kinds(repeated(1000, 1000))
	require.NoError(t, err)
	nested := pod + "a0: &a0 [x]\n"
	for i := range 70 {
		nested += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, text := range []string{repeated(500_000, 1000), strings.Repeat(repeated(1000, 500)+"---\n", 10), nested} {
		_, err := kinds(text)
		assert.ErrorContains(t, err, "its aliases expand to over 10 times")
	}
}

// FuzzAll holds the reader to kubectl's: what both accept gives as many objects.
func FuzzAll(f *testing.F) {
	for _, seed := range []string{pod + "--- # a\n" + podJSON, podJSON + podJSON, "# a\n---\n---\n" + pod + "a: &a b\nc: *a\n...\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		found, err := kinds(text)
		if err != nil || strings.Contains(text, "List") {
			return
		}
		count, decoder := 0, yaml.NewYAMLOrJSONDecoder(strings.NewReader(text), 4096)
		for {
			var object map[string]any
			if err := decoder.Decode(&object); errors.Is(err, io.EOF) {
				require.Len(t, found, count)
				return
			} else if err != nil {
				return
			} else if object != nil {
				count++
			}
		}
	})
}
