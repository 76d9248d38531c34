// Package review reads AdmissionReview v1 requests and writes their responses, without decoding the
// objects inside.
package review

import (
	"errors"
	"fmt"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"github.com/guardbee/guardbee/internal/judge/lazyjson"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// APIVersion and Kind are those of the only review that is understood.
const (
	APIVersion = "admission.k8s.io/v1"
	Kind       = "AdmissionReview"
)

// ErrUnknownObject is what reading an object gives when the request came without it.
var ErrUnknownObject = errors.New("the object is not available")

// Unknown stands for an object that exists but was not kept. A verdict that does not depend on
// the object is still given.
var Unknown ref.Val = unknown{types.WrapErr(ErrUnknownObject)}

type unknown struct{ ref.Val }

// Request is one admission request. It is not safe for concurrent use.
type Request struct {
	UID       string
	Operation guardrail.Operation
	Resource  guardrail.Resource
	Namespace string
	// Name is empty in a collection delete.
	Name   string
	DryRun bool
	// Object and OldObject are CEL's `object` and `oldObject`: a map, null or Unknown.
	Object, OldObject ref.Val
	// Fields is CEL's `request`.
	Fields *lazyjson.Object
	// WithheldReads counts the reads of fields that Withhold has marked. CEL reports only one of several
	// errors, so the error alone does not tell whether such a field was needed.
	WithheldReads int

	document *lazyjson.Document
}

// Parse is ParseText on a copy of the body.
func (r *Request) Parse(body []byte) error { return r.ParseText(string(body)) }

// ParseText reads a review, replacing what the Request held. UID is set whenever it can be read, even
// if there is an error: such a request must still get a verdict.
func (r *Request) ParseText(body string) error {
	*r = Request{document: lazyjson.New(body)}
	root, isObject := r.document.Root().(*lazyjson.Object)
	if !isObject {
		return errors.New("the body is not a JSON object")
	}
	r.Fields = root.Child("request")
	if r.Fields != nil {
		r.Fields.Scan()
		r.readFields()
	}
	root.Scan()
	r.document.CheckEnd(root)
	if kind := root.Text("kind"); kind != "" && kind != Kind {
		r.UID = ""
		return fmt.Errorf("the kind is not %s", Kind)
	}
	switch version := root.Text("apiVersion"); {
	case r.Err() != nil:
		return r.Err()
	case version != "" && version != APIVersion:
		return fmt.Errorf("the apiVersion is not %s", APIVersion)
	case r.Fields == nil:
		return errors.New("the body has no request")
	case r.UID == "":
		return errors.New("the request has no uid")
	case r.Operation == "" || r.Resource.Resource == "":
		return errors.New("the request names no operation or no resource")
	}
	return nil
}

func (r *Request) readFields() {
	fields, resource := r.Fields, r.Fields.Child("resource")
	r.UID = fields.Text("uid")
	r.Operation = guardrail.Operation(fields.Text("operation"))
	r.Resource = guardrail.Resource{Group: resource.Text("group"), Version: resource.Text("version"),
		Resource: resource.Text("resource"), Subresource: fields.Text("subResource")}
	r.Namespace, r.Name = fields.Text("namespace"), fields.Text("name")
	r.DryRun = fields.Field("dryRun") == types.True
	r.Object, r.OldObject = orNull(fields.Field("object")), orNull(fields.Field("oldObject"))
}

func orNull(value ref.Val) ref.Val {
	if value == nil {
		return types.NullValue
	}
	return value
}

// ForgetObjects marks as Unknown the objects that the operation comes with.
func (r *Request) ForgetObjects() {
	r.Object, r.OldObject = types.NullValue, types.NullValue
	if r.Operation != guardrail.Delete {
		r.Object = Unknown
	}
	if r.Operation == guardrail.Update || r.Operation == guardrail.Delete {
		r.OldObject = Unknown
	}
}

// Withhold marks a field of the request, or of one of its objects, as one whose value is not known.
// An expression that reads it fails with ErrUnknownObject.
func (r *Request) Withhold(from *lazyjson.Object, key string) {
	from.Set(key, func() ref.Val {
		r.WithheldReads++
		return types.WrapErr(ErrUnknownObject)
	})
}

// Err is the first fault met in the body so far. Objects are read lazily, so one can turn up late.
func (r *Request) Err() error { return r.document.Err() }

// User is the caller's name.
func (r *Request) User() string { return r.Fields.Child("userInfo").Text("username") }

// Groups are the caller's groups.
func (r *Request) Groups() []string {
	var groups []string
	if list, isList := r.Fields.Child("userInfo").Field("groups").(traits.Lister); isList {
		for it := list.Iterator(); it.HasNext() == types.True; {
			if group, isText := it.Next().(types.String); isText {
				groups = append(groups, string(group))
			}
		}
	}
	return groups
}
