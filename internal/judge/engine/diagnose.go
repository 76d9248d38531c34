package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/judge/tree"
)

// diagnose says where a clause failed: in which check, on which line and for which item. CEL's errors say none of that.
func (s *Session) diagnose(p *Program, c *clause, err error) error {
	if errors.Is(err, review.ErrUnknownObject) {
		return err
	}
	where, hint := c.Place, ""
	if p.Locate != nil {
		where += " (" + p.Locate(c.Place) + ")"
	}
	written := c.Written()
	if key, isAbsent := strings.CutPrefix(err.Error(), "no such key: "); isAbsent {
		for _, w := range written {
			if read := requiredRead(w.Node, key); read != nil {
				where += fmt.Sprintf(", line %d of %s", read.Line, w.Key)
				hint = fmt.Sprintf(". If it may be absent, write %s and give a default with orValue", strings.TrimPrefix(tree.Maybe(tree.Name("x"), key).String(), "x"))
				break
			}
		}
	}
	for i := 0; i < len(written) && s.meter.stopped == nil; i++ {
		if item := s.failingItem(c, written[i].Node); item != "" {
			where += ", for " + item
			break
		}
	}
	return fmt.Errorf("%s: %w%s", where, err, hint)
}

// requiredRead finds where an expression reads a key in a way that fails if it is absent.
func requiredRead(expression *tree.Node, key string) *tree.Node {
	tested := map[*tree.Node]bool{}
	return expression.Find(func(n *tree.Node) bool {
		if n.Is(tree.FunctionForm, "has") {
			tested[n.Args[0]] = true
		}
		return n.Line > 0 && !tested[n] && (n.Text == key || n.Form == tree.OperatorForm && n.Args[1].Text == tree.Quote(key))
	})
}

// failingItem tries each of the outermost loops on one item at a time.
func (s *Session) failingItem(c *clause, n *tree.Node) string {
	args := n.Args
	if len(n.Locals) > 0 {
		args = args[:1]
	}
	for _, arg := range args {
		if item := s.failingItem(c, arg); item != "" {
			return item
		}
	}
	if !n.IsLoop("all", "exists", "exists_one", "filter", "map") {
		return ""
	}
	items, isIterable := s.run(expressionFor(c.Sees(n.Args[0]))).(traits.Iterable)
	if !isIterable {
		return ""
	}
	one := expressionFor(c.Sees(n.With(append([]*tree.Node{tree.List(tree.Name(tree.ItemName))}, n.Args[1:]...)...)))
	for i, each := 1, items.Iterator(); each.HasNext() == types.True && s.meter.stopped == nil; i++ {
		if s.item = each.Next(); types.IsError(s.run(one)) && s.meter.stopped == nil {
			return describeItem(s.item, i)
		}
	}
	return ""
}

func describeItem(item ref.Val, number int) string {
	if fields, isMap := item.(traits.Mapper); isMap {
		item, _ = fields.Find(types.String("name"))
	}
	if name, isText := item.(types.String); isText {
		return fmt.Sprintf("the item %.63q", string(name))
	}
	return fmt.Sprintf("item number %d", number)
}
