package replay

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/cel-go/common/types"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/lazyjson"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// event is one line of a log, read only as far as is needed.
type event struct {
	root, ref *lazyjson.Object
	verb      string
	operation guardrail.Operation
	resource  guardrail.Resource

	// request is set by admission.
	request review.Request
	cluster noCluster
}

// read reports whether a line is a complete audit event.
func (e *event) read(line []byte) bool {
	// lazyjson skips what it is not asked for, so it would not notice a line that is cut short.
	if !input.JSON.Valid(line) {
		return false
	}
	e.root, _ = lazyjson.New(string(line)).Root().(*lazyjson.Object)
	return e.root.Text("stage") != ""
}

// isLast is true for exactly one event of each request, so requests can be counted without remembering them.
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

// admission makes the request that the guardrails would have got. Whatever the log lacks is marked as unknown.
func (e *event) admission() (*review.Request, error) {
	path, query, _ := strings.Cut(e.root.Text("requestURI"), "?")
	object, oldObject := e.objects()
	a := offline.Attributes{Operation: e.operation, Resource: e.resource, Kind: offline.KindOf(e.resource), Namespace: e.ref.Text("namespace"),
		Name: cmp.Or(e.ref.Text("name"), object.Child("metadata").Text("name"))}
	if path != "" && !strings.Contains(path, "/namespaces/") {
		a.Namespace = "" // The log has copied a stray one from the body of a cluster-scoped object.
	}
	if logged := cmp.Or(object, oldObject); logged.Text("kind") != "" {
		a.Kind = schema.FromAPIVersionAndKind(logged.Text("apiVersion"), logged.Text("kind"))
	}
	if query != "" {
		a.Query, _ = url.ParseQuery(query) // Like the API server, keep the parts that parse.
	}
	if user := e.user(); user != nil {
		_ = input.JSON.UnmarshalFromString(user.Raw(), &a.Caller) // A field of the wrong type is left empty, and the rest are read.
	}
	admission := a.Admission()
	options := e.root.Child("requestObject")
	if e.operation == guardrail.Delete && options != nil {
		admission.Options.Raw, *admission.DryRun = []byte(options.Raw()), *admission.DryRun || options.Field("dryRun") != nil
	}

	request := &e.request
	if err := request.Set(admission); err != nil {
		return nil, err
	}
	if request.ForgetObjects(); object != nil {
		request.Object = object
	} else if oldObject != nil {
		request.OldObject = oldObject
	}
	if a.Kind.Empty() {
		request.Withhold(request.Fields, "kind")
		request.Withhold(request.Fields, "requestKind")
	}
	if e.operation == guardrail.Delete && options == nil {
		request.Withhold(request.Fields, "options")
	}
	if e.operation == guardrail.Create && a.Name == "" {
		// The API server generates a name before the guardrails see the object.
		request.Withhold(request.Fields, "name")
		request.Withhold(object.Child("metadata"), "name")
	}
	return request, nil
}

func (e *event) user() *lazyjson.Object {
	return cmp.Or(e.root.Child("impersonatedUser"), e.root.Child("user"))
}

// objects are those that the log has. It never has the stored object of an update.
func (e *event) objects() (object, oldObject *lazyjson.Object) {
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
		return nil, nil
	case e.operation == guardrail.Delete && returned.Child("metadata").Field("deletionTimestamp") != nil:
		return nil, nil // The delete has changed an object that is waiting for its finalizers.
	case e.operation == guardrail.Delete:
		return nil, returned
	case returned != nil && (sent == nil || sent.Text("kind") == returned.Text("kind")):
		return returned, nil // Like the guardrails, the response comes after every mutation.
	}
	return sent, nil
}
