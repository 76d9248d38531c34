package compiler

import (
	"strings"
	"testing"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/debug"
	"github.com/stretchr/testify/require"
)

// tree is cel-go's own rendering of what it reads, in which every grouping shows.
func tree(t *testing.T, text string) string {
	reader, err := macroFreeParser()
	require.NoError(t, err)
	parsed, problems := reader.Parse(common.NewTextSource(text))
	require.Empty(t, problems.GetErrors(), text)
	return debug.ToDebugString(parsed.Expr())
}

func FuzzAPrintedExpressionMeansWhatWasWritten(f *testing.F) {
	for _, seed := range []string{
		"(!a).b", "!(!a)", "-(-a)", "(-1).f()", "1 - (2 - 3) * -4 % (5 / 6)", "a == (b == c)", "(a ? b : c) ? (d ? e : f) : g ? h : i", "(a || b) && c", "a in [?b, 1u, 2.0, 1e100]",
		`{?'a': b, "c'\n": b'\x00'}`, "a.?b[?'c'][0].d", "a.all(k, v, k > v) // why", "T{a: 1, ?b: c}", `r'\d' + """x"y"""`, "has(a.b) != (null in c)", "(a + b).map(x, x > 0, [x])",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := parse(text)
		if err != nil {
			return
		}
		printed := parsed.String()
		again, err := parse(printed)
		require.NoError(t, err, printed)
		renamed := parsed.contains(func(n *node) bool {
			return len(n.locals) > 0 && reserved.MatchString(n.locals[0]) || len(n.locals) > 1 && reserved.MatchString(n.locals[1])
		})
		if renamed {
			return
		}
		require.Equal(t, printed, again.String())
		// A chain of && or || may be grouped anew, and a name loses its leading dot.
		if strings.Count(text, "&&") < 2 && strings.Count(text, "||") < 2 && strings.Count(text, ".") == strings.Count(printed, ".") {
			require.Equal(t, tree(t, text), tree(t, printed), printed)
		}
	})
}
