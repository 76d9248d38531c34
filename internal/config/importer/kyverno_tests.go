package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// kyvernoTest is a kyverno-test.yaml.
type kyvernoTest struct {
	Policies, Resources, ParamResources, Exceptions []string
	Variables, UserInfo                             string
	Values                                          testValues
	Results                                         []testResult

	path                string
	policies, resources []*document
	caller              struct {
		ClusterRoles []string
		UserInfo     authenticationv1.UserInfo
	}
}

type testResult struct {
	Policy, Rule, Kind, Namespace, Operation string
	// Status and Resource are the older spellings of Result and Resources.
	Result, Status, Resource          string
	Resources                         []string
	PatchedResource, PatchedResources string
	ResourceSpecs                     []struct{ Kind, Namespace, Name string }
}

type testValues struct {
	GlobalValues map[string]any
	Policies     []struct {
		Name      string
		Resources []struct {
			Name   string
			Values map[string]any
		}
		Rules []struct {
			Name   string
			Values map[string]any
		}
	}
	NamespaceSelector []struct {
		Name   string
		Labels map[string]string
	}
	Namespaces []corev1.Namespace
}

// readKyvernoTests also reads the files that the tests name.
func (im *importer) readKyvernoTests() []*kyvernoTest {
	var tests []*kyvernoTest
	for _, path := range im.kyvernoTests {
		t := &kyvernoTest{path: path}
		if err := im.readKyvernoTest(t); err != nil {
			im.unread = append(im.unread, fmt.Sprintf("%s: %s", path, strings.TrimPrefix(err.Error(), path+": ")))
			continue
		}
		tests = append(tests, t)
	}
	return tests
}

func (im *importer) readKyvernoTest(t *kyvernoTest) error {
	err := readPlain(t.path, t)
	readAll := func(paths []string, forTests bool) (all []*document) {
		for _, path := range paths {
			documents, readErr := im.readRegular(beside(t.path, path), forTests)
			all, err = append(all, documents...), cmp.Or(err, readErr)
		}
		return all
	}
	t.policies, t.resources = readAll(t.Policies, false), readAll(t.Resources, true)
	readAll(t.ParamResources, false)
	if t.Variables != "" {
		err = cmp.Or(err, readPlain(beside(t.path, t.Variables), &t.Values))
	}
	if t.UserInfo != "" {
		err = cmp.Or(err, readPlain(beside(t.path, t.UserInfo), &t.caller))
	}
	return err
}

func (im *importer) addKyvernoTest(ctx context.Context, t *kyvernoTest) {
	for _, result := range t.Results {
		i := slices.IndexFunc(t.policies, func(d *document) bool {
			return im.policies[d] != nil && (result.Policy == d.Metadata.Name || result.Policy == d.Metadata.Namespace+"/"+d.Metadata.Name)
		})
		if i < 0 {
			im.unread = appendOnce(im.unread, "%s: it tests the policy %q, which is not in its policies", t.path, result.Policy)
			continue
		}
		p := im.policies[t.policies[i]]
		drafts := p.draftsOf(func(r rule) bool {
			return r.part == "" || slices.Contains([]string{"", r.part, "autogen-" + r.part, "autogen-cronjob-" + r.part}, result.Rule)
		})
		for _, name := range result.names() {
			objects := slices.DeleteFunc(slices.Clone(t.resources), func(d *document) bool { return !result.covers(name, d) })
			if len(objects) == 0 {
				p.addCase(ctx, drafts, guardrail.Example{Name: result.Kind + " " + name}, errors.New("the test's resources have no such object"))
			}
			for _, object := range objects {
				example, err := t.example(result, object, drafts)
				if err == nil && len(drafts) > 0 && len(drafts[0].Mutations) > 0 {
					err = im.expectPatched(&example, t, result, object)
				}
				p.addCase(ctx, drafts, example, err)
			}
		}
	}
}

// names lists the objects that a result is about. The empty name stands for all.
func (r testResult) names() []string {
	names := slices.Concat(r.Resources, strings.Fields(r.Resource))
	for _, spec := range r.ResourceSpecs {
		names = append(names, strings.TrimPrefix(spec.Namespace+"/"+spec.Name, "/"))
	}
	if len(names) == 0 {
		return []string{""}
	}
	return names
}

func (r testResult) covers(name string, d *document) bool {
	namespace := cmp.Or(d.Metadata.Namespace, corev1.NamespaceDefault)
	return cmp.Or(r.Kind, d.Kind) == d.Kind && cmp.Or(r.Namespace, namespace) == namespace &&
		slices.Contains([]string{"", d.Metadata.Name, namespace + "/" + d.Metadata.Name}, name)
}

func (t *kyvernoTest) example(result testResult, object *document, drafts []*draft) (guardrail.Example, error) {
	meta := object.Metadata
	example := guardrail.Example{Name: object.Kind + " " + strings.TrimPrefix(meta.Namespace+"/"+meta.Name, "/"),
		User: t.caller.UserInfo.Username, Groups: t.caller.UserInfo.Groups, ClusterRoles: t.caller.ClusterRoles}
	switch verdict := cmp.Or(result.Result, result.Status); verdict {
	case "pass", "skip":
		example.Expect = guardrail.Admitted
	case "fail", "warn":
		example.Expect = guardrail.Refused
	default:
		return example, fmt.Errorf("it expects %q, and an example is either admitted or refused", verdict)
	}
	example.NamespaceLabels = namespaceLabels(drafts, meta.Namespace, t.Values.labelsOf(meta.Namespace))
	values := t.Values.of(result, meta.Name)
	if account := values["serviceAccountName"]; account != "" && example.User == "" {
		example.User = guardrail.ServiceAccountPrefix + cmp.Or(values["serviceAccountNamespace"], meta.Namespace, corev1.NamespaceDefault) + ":" + account
	}
	example.Cluster = configMapsIn(values, drafts)
	operation := guardrail.Operation(cmp.Or(result.Operation, values["request.operation"], string(guardrail.Create)))
	var stored []byte
	if slices.ContainsFunc(drafts, (*draft).comparesUpdates) {
		stored = object.JSON // Kyverno's tests update an object to itself.
	}
	err := request(&example, operation, object.JSON, stored)
	return example, err
}

func (d *draft) comparesUpdates() bool {
	return strings.Contains(fmt.Sprint(d.Variables, d.Exempt, d.checksOn(guardrail.Update)), "oldObject")
}

// of gives the variables that a test sets to text. Those of a resource win over those of a rule.
func (v testValues) of(result testResult, resource string) map[string]string {
	texts := map[string]string{}
	take := func(applies bool, values map[string]any) {
		for key, value := range values {
			if text, isText := value.(string); applies && isText {
				texts[key] = text
			}
		}
	}
	take(true, v.GlobalValues)
	for _, p := range v.Policies {
		for _, r := range p.Rules {
			take(p.Name == result.Policy && r.Name == result.Rule, r.Values)
		}
		for _, r := range p.Resources {
			take(p.Name == result.Policy && r.Name == resource, r.Values)
		}
	}
	return texts
}

// configMapsIn makes the ConfigMaps that guardrails read from the variables that a test sets in their place.
func configMapsIn(values map[string]string, drafts []*draft) (objects []guardrail.Manifest) {
	for _, d := range drafts {
		for _, name := range slices.Sorted(maps.Keys(d.Reads)) {
			read, data := d.Reads[name], map[string]any{}
			for variable, value := range values {
				if key, isData := strings.CutPrefix(variable, name+".data."); isData {
					data[key] = value
				}
			}
			object, err := guardrail.FlowYAML(map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "data": data,
				"metadata": map[string]any{"name": read.Name, "namespace": read.Namespace}})
			if err == nil && read.Resource == "configmaps" && len(data) > 0 && !slices.Contains(objects, guardrail.Manifest(object)) {
				objects = append(objects, guardrail.Manifest(object))
			}
		}
	}
	return objects
}

func (v testValues) labelsOf(namespace string) map[string]string {
	for _, entry := range v.NamespaceSelector {
		if entry.Name == namespace {
			return entry.Labels
		}
	}
	for _, entry := range v.Namespaces {
		if entry.Name == namespace {
			return entry.Labels
		}
	}
	return nil
}

// expectPatched gives the example of a mutation its result. A test fails if its patched resource is not what comes out.
func (im *importer) expectPatched(example *guardrail.Example, t *kyvernoTest, result testResult, object *document) error {
	path := cmp.Or(result.PatchedResources, result.PatchedResource)
	if example.Expect == guardrail.Refused {
		return errors.New("it says what the object does not become, which an example cannot")
	} else if cmp.Or(result.Result, result.Status) == "skip" {
		return nil
	}
	patched, err := im.readRegular(beside(t.path, path), true)
	i := slices.IndexFunc(patched, func(d *document) bool {
		return d.Kind == object.Kind && d.Metadata.Name == object.Metadata.Name &&
			cmp.Or(d.Metadata.Namespace, corev1.NamespaceDefault) == cmp.Or(object.Metadata.Namespace, corev1.NamespaceDefault)
	})
	if path == "" || err != nil || i < 0 {
		return errors.New("the test has no patched resource for it")
	}
	var changes map[string]any
	text, err := jsonpatch.CreateMergePatch(object.JSON, patched[i].JSON)
	if err == nil {
		err = input.JSON.Unmarshal(text, &changes)
	}
	// Kyverno's command fills the namespace in.
	if metadata, _ := changes["metadata"].(map[string]any); metadata != nil {
		if delete(metadata, "namespace"); len(metadata) == 0 {
			delete(changes, "metadata")
		}
	}
	if err != nil || len(changes) == 0 {
		return err
	}
	flow, err := guardrail.FlowYAML(withoutEmptyEntries(changes))
	example.Result = guardrail.Manifest(flow)
	return err
}
