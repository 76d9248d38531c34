// Package platform holds what OpenShift does that a guardrail's author cannot see: the requests that it makes, the
// writes on which it calls no admission, and the fields that it fills in.
package platform

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

//go:embed requests.yaml
var text []byte

// Work is one thing that the platform does.
type Work struct {
	What string `json:"what"`
	// Source is a repository on GitHub, and a file in it.
	Source string `json:"source"`
	// Vital is true if a cluster cannot run, recover or upgrade without it.
	Vital bool `json:"vital"`
	// Class, if set, is the class with which a fleet can name another caller for it.
	Class string `json:"class"`
	// ForCustomer is true of a deputy's work, which no class or role exempts.
	ForCustomer bool `json:"forCustomer"`
	// RefusedBy names the built-in guardrail that refuses such work, as it would the customer's own request.
	RefusedBy string `json:"refusedBy"`
}

// row stands for each of its operations, on each of its objects, in each of its namespaces.
type row struct {
	Work
	User       string                `json:"user"`
	Groups     []string              `json:"groups"`
	Operations []guardrail.Operation `json:"operations"`
	// Namespaces may hold $core, and $guardbee for guardbee's own. A Namespace takes each as its name.
	Namespaces []string `json:"namespaces"`
	// Objects are keyed by resource, as kubectl spells it.
	Objects map[string]json.RawMessage `json:"objects"`
	// Patch is what an update changes, as a JSON merge patch. By default it adds an annotation.
	Patch json.RawMessage `json:"patch"`
}

const defaultPatch = `{"metadata": {"annotations": {"example.com/revision": "2"}}}`

// Request is one of the requests that some work needs.
type Request struct {
	Work
	offline.Change
}

func (r Request) String() string {
	place := ""
	if namespace := r.Subject().GetNamespace(); namespace != "" {
		place = " in " + namespace
	}
	return fmt.Sprintf("%s (%s %s%s, as %s)", r.What, r.Operation(), r.Resource, place, r.Caller.Username)
}

type table struct {
	Core []string `json:"core"`
	Rows []row    `json:"requests"`
}

var read = sync.OnceValue(func() (t table) {
	must(yaml.UnmarshalStrict(text, &t))
	return t
})

// Requests spells the table out for a fleet that runs guardbee in the given namespace. A test holds the built-in
// guardrails to all of them, and loading holds a configuration to the vital ones.
func Requests(own string) []Request {
	var requests []Request
	for _, r := range read().Rows {
		for _, change := range r.changes() {
			for _, namespace := range r.namespaces(own) {
				change.Object, change.OldObject = placed(change.Object, namespace), placed(change.OldObject, namespace)
				requests = append(requests, Request{r.Work, change})
			}
		}
	}
	return requests
}

func (r row) namespaces(own string) []string {
	if len(r.Namespaces) == 0 {
		return []string{""}
	}
	var all []string
	for _, name := range r.Namespaces {
		if name == "$core" {
			all = append(all, read().Core...)
		} else {
			all = append(all, strings.Replace(name, "$guardbee", own, 1))
		}
	}
	return all
}

func (r row) changes() []offline.Change {
	var changes []offline.Change
	for _, spelling := range slices.Sorted(maps.Keys(r.Objects)) {
		object := decode(r.Objects[spelling])
		resource := guardrail.Resource{Version: object.GroupVersionKind().Version}
		resource.Resource, resource.Subresource, _ = strings.Cut(spelling, "/")
		resource.Resource, resource.Group, _ = strings.Cut(resource.Resource, ".")
		for _, operation := range r.Operations {
			change := offline.Change{Caller: offline.Caller(r.User, r.Groups...), Resource: resource}
			switch operation {
			case guardrail.Create:
				change.Object = object
			case guardrail.Delete:
				change.OldObject = object
			default:
				patched, err := jsonpatch.MergePatch(r.Objects[spelling], []byte(cmp.Or(string(r.Patch), defaultPatch)))
				must(err)
				change.OldObject, change.Object = object, decode(patched)
			}
			changes = append(changes, change)
		}
	}
	return changes
}

func placed(object *unstructured.Unstructured, namespace string) *unstructured.Unstructured {
	if object == nil || namespace == "" {
		return object
	}
	object = object.DeepCopy()
	if object.GetKind() == "Namespace" {
		object.SetName(namespace)
	} else {
		object.SetNamespace(namespace)
	}
	return object
}

func decode(text []byte) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	must(json.Unmarshal(text, &object.Object))
	return object
}

// must panics on a mistake, since the table is part of the program.
func must(err error) {
	if err != nil {
		panic(fmt.Errorf("requests.yaml: %w", err))
	}
}
