package report_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/report"
)

func TestYAMLInPartsIsTheYAMLOfTheCompleteReport(t *testing.T) {
	long := strings.Repeat("several words ", 20)
	for _, value := range []any{nil, []int{1}, map[string]any{},
		map[string]any{"none": []int{}, "null": nil, "results": []any{map[string]any{"a": []string{long, "a\nb\n"}}, long}, "summary": map[string]int{"a": 1}},
	} {
		want, err := yaml.Marshal(value)
		require.NoError(t, err)
		var got strings.Builder
		require.NoError(t, report.Write(&got, "yaml", value, nil))
		assert.Equal(t, string(want), got.String())
	}
}

func FuzzAStreamKeepsItsTextInBothFormats(f *testing.F) {
	for _, text := range []string{"plain", "\x7f", "\u009b", "\ufffe", "a\u0085b\u2028", "\x00\x1b", " a\n b\n\n", "\n", "\ta\n", "\ufeff", "😀", "no", "1e3", "2001-01-01", "<<", "a: #b"} {
		f.Add(text, uint8(len(text)))
	}
	f.Fuzz(func(t *testing.T, text string, count uint8) {
		type entry struct{ Text string }
		type rest struct{ Notes []string }
		type whole struct {
			Results []entry `json:"results"`
			rest
		}
		want := whole{[]entry{}, rest{[]string{string([]rune(text))}}}
		for range count % 3 {
			want.Results = append(want.Results, entry{want.Notes[0]})
		}
		for _, format := range []string{"json", "yaml"} {
			var streamed, atOnce strings.Builder
			stream := report.Stream[entry, rest]{Out: &streamed, Format: format, Key: "results"}
			for _, result := range want.Results {
				require.NoError(t, stream.Add(result))
			}
			require.NoError(t, stream.Close(want.rest))
			require.NoError(t, report.Write(&atOnce, format, want, nil))
			for _, output := range []string{streamed.String(), atOnce.String()} {
				converted, got := []byte(output), whole{}
				if format == "yaml" {
					var err error
					converted, err = yaml.YAMLToJSONStrict(converted)
					require.NoError(t, err, output)
				}
				require.NoError(t, json.Unmarshal(converted, &got), output)
				require.Equal(t, want, got, output)
			}
		}
	})
}
