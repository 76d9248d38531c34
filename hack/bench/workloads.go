package main

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/load"
)

const (
	smallWorkload = "namespace delete, denied"
	largeWorkload = "ConfigMap update, 900 KB"
)

// workloads are typical requests of several sizes, and then each guardrail's first example that
// reads no cluster, which is usually a denial, the most expensive path.
func workloads(fleet *config.Fleet) ([]load.Review, error) {
	crd, err := largeCRD()
	if err != nil {
		return nil, err
	}
	create := func(object *unstructured.Unstructured) offline.Change {
		return offline.Change{Caller: load.Customer, Object: object}
	}
	router := load.Object(`{apiVersion: operator.openshift.io/v1, kind: IngressController, metadata: {name: apps2, namespace: openshift-ingress-operator},
		spec: {domain: apps2.example.com, replicas: 2, nodePlacement: {tolerations: [{key: node-role.kubernetes.io/master, operator: Exists, effect: NoSchedule}]}}}`)
	var all []load.Review
	for _, w := range []struct {
		name, guardrail string
		change          offline.Change
		allowed         bool
	}{
		{"namespace created by a customer", "namespace-validation", create(load.Object(`{apiVersion: v1, kind: Namespace, metadata: {name: shop}}`)), true},
		{smallWorkload, "namespace-validation",
			offline.Change{Caller: load.Customer, OldObject: load.Object(`{apiVersion: v1, kind: Namespace, metadata: {name: openshift-monitoring}}`)}, false},
		{"IngressController, denied", "ingresscontroller-validation", create(router), false},
		{"IngressController, by an operator", "ingresscontroller-validation",
			offline.Change{Caller: offline.Caller("system:serviceaccount:openshift-ingress-operator:ingress-operator"), Object: router}, true},
		{"pod of 8 KB", "pod-validation", create(load.Pod(4)), true},
		{"pod update, 2 x 7 KB", "pod-validation", load.Update(load.Pod(3)), true},
		{"pod of 8 KB, a fleet's own rule", "host-paths", create(load.Pod(4)), true},
		{"pod of 400 KB", "pod-validation", create(load.Pod(250)), true},
		{"ConfigMap update, 1 KB", "regular-user-validation", load.Update(load.ConfigMap("shop", "settings", 1<<10)), true},
		{"ConfigMap update, 60 KB", "regular-user-validation", load.Update(load.ConfigMap("shop", "settings", 60<<10)), true},
		{largeWorkload, "regular-user-validation", load.Update(load.ConfigMap("shop", "settings", 900<<10)), true},
		{"ConfigMap update, at the limit", "regular-user-validation", load.Update(load.ConfigMap("shop", "settings", 20<<20-4<<10)), true},
		{"CRD update, 490 KB", "customresourcedefinitions-validation", load.Update(crd), true},
		{"Service mutation", "service-mutation",
			create(load.Object(`{apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {type: LoadBalancer, ports: [{port: 443}]}}`)), true},
		{"podimagespec-mutation, another pod", "podimagespec-mutation", create(load.Pod(4)), true},
	} {
		g, err := fleet.Guardrail(w.guardrail)
		if err != nil {
			return nil, err
		}
		all = append(all, load.NewReview(w.name, g.Guardrail, w.change, w.allowed))
	}
	for _, g := range fleet.Guardrails {
		i := slices.IndexFunc(g.Examples, func(e guardrail.Example) bool {
			return e.Expect == guardrail.Refused || e.Result != "" && e.Cluster == nil
		})
		if i < 0 {
			continue
		}
		scenario, err := offline.NewScenario(g.Program, g.Examples[i])
		if err != nil {
			return nil, err
		}
		if scenario.User == "" {
			scenario.Change.Caller = load.Customer
		}
		all = append(all, load.NewReview(g.Name, g.Guardrail, scenario.Change, scenario.Expect == guardrail.Admitted || g.Mode != guardrail.Deny))
	}
	return all, nil
}

// largeCRD is OpenShift's IngressController definition, at four versions.
func largeCRD() (*unstructured.Unstructured, error) {
	crds, err := controlplane.OpenShiftCRDs()
	if err != nil {
		return nil, err
	}
	crd := crds[slices.IndexFunc(crds, func(c *controlplane.CRD) bool { return c.Spec.Names.Kind == "IngressController" })].DeepCopy()
	for i := 2; i <= 4; i++ {
		version := crd.Spec.Versions[0]
		version.Name = fmt.Sprint("v", i)
		crd.Spec.Versions = append(crd.Spec.Versions, version)
	}
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(crd)
	object := &unstructured.Unstructured{Object: fields}
	object.SetAPIVersion("apiextensions.k8s.io/v1")
	object.SetKind("CustomResourceDefinition")
	return object, err
}
