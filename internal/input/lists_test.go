package input

import (
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

const printedList = "apiVersion: v1\nitems:\n- a: |\n    - b\n\n# c\n- d: &d [1]\n  e: *d\nkind: List\nmetadata: {}\n"

func TestAListAsKubectlPrintsItIsConvertedInParts(t *testing.T) {
	require.JSONEq(t, `{"apiVersion": "v1", "kind": "List", "metadata": {}, "items": [{"a": "- b\n"}, {"d": [1], "e": [1]}]}`, string(itemByItem([]byte(printedList))))
}

func FuzzAListInPartsIsTheWholeList(f *testing.F) {
	for _, seed := range []string{printedList, "a: b\nitems:\n- c\rz: [1]\n", "kind: List\nitems:\n  - &a b\n  - *a\n", "a: \"\nitems:\n- b\nc\"\n", "a: &a 1\nitems:\n- &a 2\nb: *a\n", "a: b\nitems:\n- 'c\n- d'\nitems:\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, document []byte) {
		if _, cause := lostContent(document); cause != "" {
			return
		}
		if inParts := itemByItem(document); inParts != nil {
			whole, err := yaml.YAMLToJSON(document)
			require.NoError(t, err)
			require.JSONEq(t, string(whole), string(inParts))
		}
	})
}
