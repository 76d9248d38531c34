package hostedsim

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const operatorAPI = "package-operator.run/v1alpha1"

// delivery is the object that an ObjectTemplate last made, and what that has put on the guest.
type delivery struct {
	made    *unstructured.Unstructured
	objects []*unstructured.Unstructured
}

// Operate does package-operator's work once, for the ObjectTemplates that have changed. It reports failures in
// package-operator v1.17's words. It keeps no revisions, and undoes no edits.
func (m *Management) Operate(ctx context.Context) (err error) {
	for _, guest := range m.Guests {
		err = errors.Join(err, m.operate(ctx, guest))
	}
	return err
}

func (m *Management) operate(ctx context.Context, guest *Guest) error {
	templates := &unstructured.UnstructuredList{Object: Record{"apiVersion": operatorAPI, "kind": "ObjectTemplateList"}}
	if err := m.Client.List(ctx, templates, client.InNamespace(guest.ControlPlane)); err != nil {
		return err
	}
	labels := Record{}
	for key, value := range guest.Labels {
		labels[key] = value
	}
	environment := Record{"hyperShift": Record{"hostedCluster": Record{"metadata": Record{"labels": labels}}}}
	source := func(apiVersion, kind, name string) Record {
		if object := Named(apiVersion, kind, guest.ControlPlane, name); m.Client.Get(ctx, client.ObjectKeyFromObject(object), object) == nil {
			return object.Object
		}
		return nil
	}
	for _, template := range templates.Items {
		made, err := Expand(&template, environment, source)
		if errors.Is(err, ErrNoSource) || err == nil && reflect.DeepEqual(made, guest.delivered[template.GetName()].made) {
			continue
		}
		var objects []*unstructured.Unstructured
		switch {
		case err != nil:
		case made.GetKind() == "Package":
			objects, err = m.install(ctx, guest, made.DeepCopy(), environment)
		case made.GetKind() == "ObjectDeployment":
			objects = objectsIn(made.DeepCopy())
			err = guest.Apply(ctx, objects...)
		}
		if err := errors.Join(err, guest.deliver(ctx, template.GetName(), delivery{made, objects})); err != nil {
			return err
		}
	}
	for name, old := range guest.delivered {
		if !slices.ContainsFunc(templates.Items, func(t unstructured.Unstructured) bool { return t.GetName() == name }) {
			err := guest.deliver(ctx, name, delivery{})
			if delete(guest.delivered, name); old.made.GetKind() == "Package" {
				err = errors.Join(err, client.IgnoreNotFound(m.Client.Delete(ctx, old.made)))
			}
			return err
		}
	}
	return nil
}

// deliver deletes the objects that an ObjectTemplate no longer gives.
func (g *Guest) deliver(ctx context.Context, name string, next delivery) (err error) {
	for _, old := range g.delivered[name].objects {
		if !slices.ContainsFunc(next.objects, func(o *unstructured.Unstructured) bool {
			return o.GetKind() == old.GetKind() && o.GetName() == old.GetName()
		}) {
			err = errors.Join(err, client.IgnoreNotFound(g.Client.Delete(ctx, old)))
		}
	}
	g.delivered[name] = next
	return err
}

func objectsIn(deployment *unstructured.Unstructured) (objects []*unstructured.Unstructured) {
	phases, _, _ := unstructured.NestedSlice(deployment.Object, "spec", "template", "spec", "phases")
	for _, phase := range phases {
		for _, entry := range phase.(Record)["objects"].([]any) {
			objects = append(objects, &unstructured.Unstructured{Object: entry.(Record)["object"].(Record)})
		}
	}
	return objects
}

// install returns the guest's objects. A revision that fails removes none of the last one's.
func (m *Management) install(ctx context.Context, guest *Guest, pkg *unstructured.Unstructured, environment Record) (objects []*unstructured.Unstructured, _ error) {
	if err := m.Apply(ctx, pkg); err != nil {
		return nil, err
	}
	if err := m.Client.Get(ctx, client.ObjectKeyFromObject(pkg), pkg); err != nil {
		return nil, err
	}
	report := func(kind string, status metav1.ConditionStatus, message string) error {
		conditions := []any{}
		for _, c := range [][3]string{{kind, string(status), message}, {"Unpacked", "True"}, {"Progressing", "False"}, {"Available", "True"}} {
			if len(conditions) == 0 || c[0] != kind {
				conditions = append(conditions, Record{"type": c[0], "status": c[1], "message": c[2], "observedGeneration": pkg.GetGeneration()})
			}
		}
		pkg.Object["status"] = Record{"conditions": conditions}
		return m.Client.Status().Update(ctx, pkg)
	}
	before, spec := guest.delivered[pkg.GetName()].objects, pkg.Object["spec"].(Record)
	folder, found := m.Images.Load(spec["image"])
	if !found {
		return before, report("Unpacked", metav1.ConditionFalse, "MANIFEST_UNKNOWN: Unknown manifest")
	}
	phases, err := Render(folder.(string), guest.ControlPlane, spec["config"].(Record), environment)
	if err != nil {
		return before, report("Invalid", metav1.ConditionTrue, fmt.Sprintf("executing template with context %+v: %v", Record{"config": spec["config"]}, err))
	}
	for _, phase := range phases {
		if phase.Class != "" {
			objects, err = append(objects, phase.Objects...), guest.Apply(ctx, phase.Objects...)
		} else if err = m.Apply(ctx, phase.Objects...); err == nil && phase.Name == "deploy" {
			var ready bool
			if ready, err = m.RunPod(ctx, guest); err == nil && !ready {
				err = errors.New(`".status.updatedReplicas" != ".status.replicas"`)
			}
		}
		if err != nil {
			return append(objects, before...), report("Progressing", metav1.ConditionTrue, fmt.Sprintf("Latest Revision is Unavailable: Phase %q failed: %v", phase.Name, err))
		}
	}
	return objects, report("Available", metav1.ConditionTrue, "Latest Revision is Available.")
}
