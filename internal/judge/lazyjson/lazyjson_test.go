package lazyjson_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"unsafe"
	"weak"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	strictjson "sigs.k8s.io/json"

	"github.com/guardbee/guardbee/internal/judge/lazyjson"
)

func open(text string) (*lazyjson.Document, ref.Val) {
	document := lazyjson.New(text)
	return document, document.Root()
}

// native reads a complete value. Given what to expect, it looks keys up in a random order first, so
// that skipping is tried as well as scanning.
func native(value ref.Val, expected any) any {
	switch value := value.(type) {
	case *lazyjson.Object:
		fields := map[string]any{}
		wanted, _ := expected.(map[string]any)
		for key, field := range wanted {
			fields[key] = native(value.Get(types.String(key)), field)
		}
		for keys := value.Iterator(); keys.HasNext() == types.True; {
			if key := keys.Next(); fields[key.Value().(string)] == nil {
				fields[key.Value().(string)] = native(value.Get(key), nil)
			}
		}
		return fields
	case traits.Lister:
		items := []any{}
		wanted, _ := expected.([]any)
		for i := range int(value.Size().(types.Int)) {
			items = append(items, native(value.Get(types.Int(i)), append(wanted, make([]any, i+1)...)[i]))
		}
		return items
	case types.Null:
		return nil
	}
	return value.Value()
}

// agree compares with encoding/json, in Kubernetes' variant, which keeps integers as integers.
func agree(t *testing.T, text []byte) {
	document, root := open(string(text))
	var want any
	repeated, err := strictjson.UnmarshalStrict(text, &want, strictjson.DisallowDuplicateFields)
	got := native(root, want)
	if err != nil || len(repeated) > 0 || bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > lazyjson.MaxDepth {
		return // No API server sends these, and it is enough that reading them ends.
	}
	require.NoError(t, document.Err(), "%q", text)
	require.Equal(t, want, got, "%q", text)

	rewritten, err := json.MarshalIndent(want, "", " ")
	require.NoError(t, err)
	_, twin := open(string(rewritten))
	_, unread := open(string(text))
	require.Equal(t, types.True, unread.Equal(twin), "%q", text)
}

var awkward = []string{
	`{}`, `[]`, ` { "a" : [ ] , "b" : { } } `, `null`, `"\\"`, `{"a":"\\\"}","b":"\\\\","c":1}`, `{"\u0061\n":"\ud83d\ude00\ud800é"}`, "{\"a\":\"\xff\"}",
	`[0,-0,1.0,1e2,-1.5E-3,9223372036854775807,9223372036854775808,-9223372036854775808]`, `{"a":{"b":[{"c":null},[[true,false]]]},"d":"}"}`,
	`{"a":`, `{"a":"`, `{"a":1,}`, `[1,]`, `{"a" 1}`, `{"a":[1}`, `{"a":tru}`, `{"a":1e999}`, `"`, ``,
}

func FuzzAgreesWithEncodingJSON(f *testing.F) {
	for _, text := range awkward {
		f.Add([]byte(text))
	}
	f.Fuzz(agree)
}

func randomValue(random *rand.Rand, depth int) any {
	text := func() string {
		var b strings.Builder
		for range random.IntN(1 << random.IntN(8)) {
			b.WriteString([]string{"a", `"`, `\`, "}", "]", "{", "<", "\n", "é", "😀", ","}[random.IntN(11)])
		}
		return b.String()
	}
	switch kind := random.IntN(8); {
	case kind < 3 && depth > 0:
		fields := map[string]any{}
		for range random.IntN(1 << random.IntN(2+depth)) {
			fields[text()] = randomValue(random, random.IntN(depth))
		}
		return fields
	case kind < 4 && depth > 0:
		return []any{randomValue(random, depth-1), randomValue(random, depth-1)}
	case kind < 6:
		return text()
	}
	return []any{nil, true, random.Int64(), random.NormFloat64()}[random.IntN(4)]
}

func TestRandomDocumentsAgreeWithEncodingJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text, err := json.Marshal(map[string]any{"a": randomValue(random, 5), "b": randomValue(random, 3)})
		require.NoError(t, err)
		agree(t, text)

		document, root := open(string(text[:1+random.IntN(len(text)-1)]))
		root.(*lazyjson.Object).Scan()
		require.Error(t, document.Err(), "a truncated document went unnoticed: %s", text)
	}
}

func TestAKeptStringDoesNotKeepItsDocument(t *testing.T) {
	text := `{"key": "value", "list": ["item"], "bulk": "` + strings.Repeat("x", 1<<20) + `"}`
	document := weak.Make(unsafe.StringData(text))
	root := lazyjson.New(text).Root().(*lazyjson.Object)
	kept := []any{root.Text("key"), root.Field("key").Value(), root.Iterator().Next().Value(), root.Field("list").(traits.Lister).Get(types.IntZero).Value()}
	runtime.GC()
	assert.True(t, document.Value() == nil, "the text is still in memory")
	assert.Equal(t, []any{"value", "value", "key", "item"}, kept)
}

func TestLimitsApplyOnlyToWhatIsRead(t *testing.T) {
	for name, value := range map[string]string{
		"deep": strings.Repeat("[", 9000) + strings.Repeat("]", 9000),
		"long": "[" + strings.Repeat("0,", lazyjson.MaxValues) + "0]",
	} {
		document, root := open(fmt.Sprintf(`{"skipped":%s,"wanted":"yes"}`, value))
		assert.Equal(t, "yes", root.(*lazyjson.Object).Text("wanted"), name)
		require.NoError(t, document.Err(), name)
		root.(*lazyjson.Object).Field("skipped")
		assert.ErrorIs(t, document.Err(), lazyjson.ErrLimit, name)
	}
}
