package importer

import (
	"testing"

	celcommon "github.com/google/cel-go/common"
	"github.com/google/cel-go/parser"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyReferencesAreReplaced(t *testing.T) {
	assert.Equal(t, `X.a + a.params + a.?params + 'params' + r"\" + X + """a"params""" + myparams // params`,
		replace(`params.a + a.params + a.?params + 'params' + r"\" + params + """a"params""" + myparams // params`, paramsReference, "X"))
}

func TestKindSelectors(t *testing.T) {
	for entry, want := range map[string]kindEntry{
		"Pod": {"*", "", "Pod", ""}, "v1/Pod": {"*", "v1", "Pod", ""}, "Pod/exec": {"*", "", "Pod", "exec"}, "Pod.exec": {"*", "", "Pod", "exec"},
		"v1/Pod/exec": {"*", "v1", "Pod", "exec"}, "batch/*/CronJob": {"batch", "", "CronJob", ""}, "apps/v1/*": {"apps", "v1", "*", ""},
		"apps/v1/Deployment/scale": {"apps", "v1", "Deployment", "scale"}, "*/status": {"*", "", "*", "status"}, "a/b/c/d/e": {},
	} {
		assert.Equal(t, want, parseKind(entry), entry)
	}
}

// Laying an expression out, or joining it to another, never changes what it means.
func FuzzLayout(f *testing.F) {
	for _, seed := range []string{"a  &&  b // c  &&  \n || 'd  '", "'''a  \n  b''' +   r'\\' + \"  \\\"  \"", "br'\\'  + b'\\'  '",
		"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa && 'bbbbbbbbbbbbbbbbbbbbbbb && bbbbbbbbbbbbbbbbbbbbbbbbbbbbb' || c //"} {
		f.Add(seed)
	}
	reader, err := parser.NewParser(parser.EnableOptionalSyntax(true))
	require.NoError(f, err)
	meaning := func(expression string) string {
		parsed, problems := reader.Parse(celcommon.NewTextSource(expression))
		if len(problems.GetErrors()) > 0 {
			return ""
		}
		text, _ := parser.Unparse(parsed.Expr(), parsed.SourceInfo())
		return text
	}
	f.Fuzz(func(t *testing.T, expression string) {
		tidied := tidy(expression)
		if want := meaning(expression); want != "" {
			assert.Equal(t, want, meaning(tidied))
			assert.Equal(t, meaning("("+expression+"\n) && b"), meaning(allOf([]string{expression, "b"})))
		}
	})
}
