package lazyjson

import (
	"reflect"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// The methods here make an Object a CEL map.
var _ traits.Mapper = (*Object)(nil)

// Find implements traits.Mapper.
func (o *Object) Find(key ref.Val) (ref.Val, bool) {
	text, isText := key.(types.String)
	if !isText {
		return nil, false
	}
	value := o.Field(string(text))
	return value, value != nil
}

// Get implements traits.Indexer.
func (o *Object) Get(key ref.Val) ref.Val {
	if value, found := o.Find(key); found {
		return value
	}
	return types.NewErr("no such key: %v", key)
}

// Contains implements traits.Container.
func (o *Object) Contains(key ref.Val) ref.Val {
	text, isText := key.(types.String)
	return types.Bool(isText && o.lookup(string(text)) != nil)
}

// Size implements traits.Sizer.
func (o *Object) Size() ref.Val {
	o.Scan()
	return types.Int(len(o.members))
}

// IsZeroValue implements traits.Zeroer.
func (o *Object) IsZeroValue() bool { return o.Size() == types.IntZero }

// Iterator implements traits.Iterable. Keys come in the order of the text.
func (o *Object) Iterator() traits.Iterator {
	o.Scan()
	keys := make([]ref.Val, len(o.members))
	for i := range o.members {
		keys[i] = o.members[i].name()
	}
	return types.NewRefValList(types.DefaultTypeAdapter, keys).Iterator()
}

// Equal implements ref.Val.
func (o *Object) Equal(other ref.Val) ref.Val {
	if twin, lazy := other.(*Object); lazy && twin.Raw() == o.Raw() {
		return types.True
	}
	mapper, isMap := other.(traits.Mapper)
	if !isMap || mapper.Size() != o.Size() {
		return types.False
	}
	for i := range o.members {
		theirs, found := mapper.Find(types.String(o.members[i].key))
		if !found || types.Equal(o.valueOf(&o.members[i]), theirs) != types.True {
			return types.False
		}
	}
	return types.True
}

// Type implements ref.Val.
func (o *Object) Type() ref.Type { return types.MapType }

// Value implements ref.Val.
func (o *Object) Value() any {
	o.Scan()
	entries := make(map[ref.Val]ref.Val, len(o.members))
	for i := range o.members {
		entries[o.members[i].name()] = o.Field(o.members[i].key)
	}
	return entries
}

// ConvertToNative implements ref.Val.
func (o *Object) ConvertToNative(to reflect.Type) (any, error) {
	return types.DefaultTypeAdapter.NativeToValue(o.Value()).ConvertToNative(to)
}

// ConvertToType implements ref.Val.
func (o *Object) ConvertToType(to ref.Type) ref.Val {
	switch to {
	case types.MapType:
		return o
	case types.TypeType:
		return types.MapType
	}
	return types.NewErr("type conversion error from '%s' to '%s'", types.MapType, to)
}
