package engine

import (
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

const searchLinearlyUpTo = 16

// searchable gives a long list a hash index, also within a pair of lists. So comparing the findings of the stored and the
// submitted object takes linear time.
func searchable(value ref.Val) ref.Val {
	if pair, isList := value.(traits.Lister); isList && pair.Size() == types.Int(2) {
		return types.NewRefValList(types.DefaultTypeAdapter, []ref.Val{indexed(pair.Get(types.IntZero)), indexed(pair.Get(types.IntOne))})
	}
	return indexed(value)
}

func indexed(value ref.Val) ref.Val {
	if list, isList := value.(traits.Lister); isList && list.Size().(types.Int) > searchLinearlyUpTo {
		return &indexedList{Lister: list}
	}
	return value
}

type indexedList struct {
	traits.Lister
	byText map[types.String][]ref.Val
}

// textOf is a text itself, or the text with which a finding begins.
func textOf(value ref.Val) types.String {
	if finding, isList := value.(traits.Lister); isList {
		value = finding.Get(types.IntZero)
	}
	text, _ := value.(types.String)
	return text
}

func (l *indexedList) Contains(value ref.Val) ref.Val {
	if l.byText == nil {
		l.byText = map[types.String][]ref.Val{}
		for it := l.Iterator(); it.HasNext() == types.True; {
			entry := it.Next()
			l.byText[textOf(entry)] = append(l.byText[textOf(entry)], entry)
		}
	}
	return types.Bool(slices.ContainsFunc(l.byText[textOf(value)], func(entry ref.Val) bool { return types.Equal(entry, value) == types.True }))
}
