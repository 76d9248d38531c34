package replay

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/go-faster/jx"
	"github.com/google/cel-go/common/types"

	"github.com/guardbee/guardbee/internal/judge/lazyjson"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// event is one line of a log, read only as far as is needed. Its strings point into the line.
type event struct {
	document  lazyjson.Document
	validator jx.Decoder

	root, ref *lazyjson.Object
	verb      string
	operation guardrail.Operation
	resource  guardrail.Resource

	// These are set by admission.
	request review.Request
	body    jx.Writer
}

// read reports whether a line is a whole audit event.
func (e *event) read(line []byte) bool {
	// lazyjson passes over what it is not asked for, and so would miss a tear.
	if e.validator.ResetBytes(line); e.validator.Validate() != nil {
		return false
	}
	e.document.Reset(line)
	e.root, _ = e.document.Root().(*lazyjson.Object)
	return e.root.Text("stage") != ""
}

// isLast is true for one event of each request, which is how requests are counted with no memory.
func (e *event) isLast() bool {
	stage := e.root.Text("stage")
	return stage == "ResponseComplete" || stage == "Panic"
}

// isWrite reports whether admission is asked about requests such as this, and reads what it addresses.
func (e *event) isWrite() bool {
	switch e.verb = e.root.Text("verb"); e.verb {
	case "list", "watch":
		return false
	case "create":
		e.operation = guardrail.Create
	case "update", "patch":
		e.operation = guardrail.Update
	case "delete", "deletecollection":
		e.operation = guardrail.Delete
	default:
		// Any method may open a connection: kubectl exec uses GET for a WebSocket.
		e.operation = ""
	}
	e.ref = e.root.Child("objectRef")
	e.resource = guardrail.Resource{Group: e.ref.Text("apiGroup"), Version: e.ref.Text("apiVersion"),
		Resource: e.ref.Text("resource"), Subresource: e.ref.Text("subresource")}
	switch e.resource.Subresource {
	case "exec", "attach", "portforward", "proxy":
		if e.resource.Group == "" {
			e.operation = guardrail.Connect
		}
	}
	// An apply, and for some kinds an update, creates an object that is not there.
	if e.operation == guardrail.Update && e.code() == http.StatusCreated {
		e.operation = guardrail.Create
	}
	return e.operation != "" && e.resource.Resource != ""
}

func (e *event) code() int {
	code, _ := e.root.Child("responseStatus").Field("code").(types.Int)
	return int(code)
}

// reachedAdmission is false for a request that fails whatever the guardrails say.
func (e *event) reachedAdmission() bool {
	code := e.code()
	switch {
	case code < http.StatusBadRequest:
		return true
	case e.root.Child("annotations").Text("authorization.k8s.io/decision") != "allow":
		return false
	case e.operation == guardrail.Connect:
		return true
	}
	switch code {
	case http.StatusBadRequest, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusRequestEntityTooLarge,
		http.StatusUnsupportedMediaType, http.StatusUnprocessableEntity:
		return false
	case http.StatusConflict:
		// A stale update is noticed before admission, and a name that is taken after it.
		return e.operation == guardrail.Create
	}
	return true
}

// admission makes the request that the guardrails would have got, with Unknown for what the log lacks.
func (e *event) admission() (*review.Request, error) {
	path, query, _ := strings.Cut(e.root.Text("requestURI"), "?")
	name, namespace := e.ref.Text("name"), e.ref.Text("namespace")
	if e.resource.Group == "" && e.resource.Resource == "namespaces" {
		namespace = name
	} else if path != "" && !strings.Contains(path, "/namespaces/") {
		namespace = "" // The log has copied a stray one from the body of a cluster-scoped object.
	}
	user := e.root.Child("impersonatedUser")
	if user == nil {
		user = e.root.Child("user")
	}

	w := &e.body
	w.Reset()
	optional := func(key, value string) {
		if value != "" {
			w.RawStr(key)
			w.Str(value)
		}
	}
	optional(`{"request":{"uid":"replay","operation":`, string(e.operation))
	optional(`,"name":`, name)
	optional(`,"namespace":`, namespace)
	optional(`,"subResource":`, e.resource.Subresource)
	w.RawStr(`,"resource":{"group":`)
	w.Str(e.resource.Group)
	optional(`,"version":`, e.resource.Version)
	optional(`,"resource":`, e.resource.Resource)
	w.RawStr(`},"dryRun":`)
	w.Bool(e.isDryRun(query))
	if user != nil {
		w.RawStr(`,"userInfo":`)
		w.RawStr(user.Raw())
	}
	w.RawStr("}}")
	if err := e.request.Parse(w.Buf); err != nil {
		return nil, err
	}
	e.request.ForgetObjects()
	e.recallObjects()
	return &e.request, nil
}

func (e *event) isDryRun(query string) bool {
	if e.operation == guardrail.Delete && e.root.Child("requestObject").Field("dryRun") != nil {
		return true
	}
	if !strings.Contains(query, "dryRun") {
		return false
	}
	values, _ := url.ParseQuery(query)
	return values.Has("dryRun")
}

// recallObjects puts back the objects that the log has. It never has the stored one of an update.
func (e *event) recallObjects() {
	sent, returned := e.root.Child("requestObject"), e.root.Child("responseObject")
	// A client may ask for a table or for metadata alone, and a failure returns a Status.
	if returned.Text("kind") == "Status" || strings.HasPrefix(returned.Text("apiVersion"), "meta.k8s.io/") {
		returned = nil
	}
	if e.verb == "patch" {
		sent = nil
	}
	switch {
	case e.operation == guardrail.Connect || e.verb == "deletecollection":
	case e.operation == guardrail.Delete:
		// An object that lingers has been changed by the delete.
		if returned != nil && returned.Child("metadata").Field("deletionTimestamp") == nil {
			e.request.OldObject = returned
		}
	case returned != nil && (sent == nil || sent.Text("kind") == returned.Text("kind")):
		// Like the guardrails, the response comes after every mutation.
		e.request.Object = returned
	case sent != nil:
		e.request.Object = sent
	}
}

// name is the object's name, if the log has it.
func (e *event) name() string {
	if e.request.Name != "" {
		return e.request.Name
	}
	object, _ := e.request.Object.(*lazyjson.Object)
	return object.Child("metadata").Text("name")
}
