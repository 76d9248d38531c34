package tree

import (
	"strings"
	"testing"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/debug"
	"github.com/stretchr/testify/require"
)

// grouping is cel-go's own rendering of what it reads, in which every grouping shows.
func grouping(t *testing.T, text string) string {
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
		"a.filter(x, x.startsWith('" + strings.Repeat("long ", 30) + "') && (b ? [1, {2: c}] : d) == e).map(x, !(x || y))",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := Parse(text)
		if err != nil {
			return
		}
		printed := parsed.String()
		again, err := Parse(printed)
		require.NoError(t, err, printed)
		renamed := parsed.Find(func(n *Node) bool {
			return len(n.Locals) > 0 && reserved.MatchString(n.Locals[0]) || len(n.Locals) > 1 && reserved.MatchString(n.Locals[1])
		})
		if renamed != nil {
			return
		}
		require.Equal(t, parsed.ID(), again.ID(), printed)
		// A chain of && or || may be grouped anew, and a name loses its leading dot.
		if strings.Count(text, "&&") < 2 && strings.Count(text, "||") < 2 && strings.Count(text, ".") == strings.Count(printed, ".") {
			require.Equal(t, grouping(t, text), grouping(t, printed), printed)
		}
	})
}
