package engine

import (
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

const searchLinearlyUpTo = 16

// searchable gives a long list a hash index, so that comparing the offenders of the stored and the
// submitted object takes linear time.
func searchable(value ref.Val) ref.Val {
	if list, isList := value.(traits.Lister); isList && list.Size().(types.Int) > searchLinearlyUpTo {
		return &indexedList{Lister: list}
	}
	return value
}

type indexedList struct {
	traits.Lister
	texts map[types.String]bool
}

func (l *indexedList) Contains(value ref.Val) ref.Val {
	text, isText := value.(types.String)
	if !isText {
		return l.Lister.Contains(value)
	}
	if l.texts == nil {
		l.texts = map[types.String]bool{}
		for it := l.Iterator(); it.HasNext() == types.True; {
			if entry, isText := it.Next().(types.String); isText {
				l.texts[entry] = true
			}
		}
	}
	return types.Bool(l.texts[text])
}
