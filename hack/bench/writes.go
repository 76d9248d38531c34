package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/test/rig/load"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// write is a row of the table: one kind of request, which every guardrail admits.
type write struct {
	name   string
	caller authenticationv1.UserInfo
	object *unstructured.Unstructured
	// change updates the stored object. It is nil for a create.
	change func(ctx context.Context, caller client.Client, stored *unstructured.Unstructured) error
}

// fleet has the built-in guardrails, and so many rules of its own.
type fleet struct {
	configuration string
	ownRules      int
	mutates       bool
	rows          []write
}

func fleets() []fleet {
	withRules := func(count int, what string, configuration func(int) string) fleet {
		return fleet{configuration(count), count, false, []write{{fmt.Sprintf("pod create, %d %s", count, what), load.Customer, load.Pod(3), nil}}}
	}
	return []fleet{
		{load.PodRules(0), 0, false, usualWrites()},
		withRules(10, "own rules", load.PodRules),
		withRules(50, "own rules", load.PodRules),
		withRules(200, "own rules", load.PodRules),
		withRules(10, "namespace rules", load.NamespaceRules),
		{load.PodMutations(10), 0, true, []write{
			{"pod create, 10 mutations", load.Customer, load.Pod(3), nil},
			{"pod create, 10 mutations, no change", load.Customer, load.MutatedPod(3), nil}}},
	}
}

func usualWrites() []write {
	return []write{
		{"pod create", load.Customer, load.Pod(3), nil},
		{"pod update", load.Customer, load.Pod(3), annotate},
		{"namespace create", load.Customer, load.Object(`{apiVersion: v1, kind: Namespace, metadata: {labels: {team: blue}}}`), nil},
		{"a kubelet's node status", offline.Caller("system:node:worker", "system:nodes"), node(), heartbeat},
		{"an operator's ConfigMap update", offline.Caller(sandbox.Operator), load.ConfigMap("openshift-ingress-operator", "settings", 1<<10), annotate},
	}
}

// sender returns a function that makes the write once more, for real.
func (w write) sender(ctx context.Context, c *cluster) (func() error, error) {
	caller, err := c.caller(w.caller.Username, w.caller.Groups...)
	if err != nil {
		return nil, err
	}
	fresh := func() *unstructured.Unstructured {
		object := w.object.DeepCopy()
		object.SetName(fmt.Sprintf("app-%x", time.Now().UnixNano()))
		return object
	}
	if w.change == nil {
		return func() error { return caller.Create(ctx, fresh()) }, nil
	}
	stored := fresh()
	return func() error { return w.change(ctx, caller, stored) }, c.Client.Create(ctx, stored)
}

func annotate(ctx context.Context, caller client.Client, stored *unstructured.Unstructured) error {
	stored.SetAnnotations(map[string]string{"written": time.Now().Format(time.RFC3339Nano)})
	return caller.Update(ctx, stored)
}

func heartbeat(ctx context.Context, caller client.Client, stored *unstructured.Unstructured) error {
	return caller.Status().Patch(ctx, stored, sandbox.Merge(fmt.Sprintf(
		`{"status": {"conditions": [{"type": "Ready", "status": "True", "reason": "KubeletReady", "message": "ready at %d"}]}}`, time.Now().UnixNano())))
}

// node is a worker that lists 25 images.
func node() *unstructured.Unstructured {
	var images []string
	for i := range 25 {
		images = append(images, fmt.Sprintf(`{names: ["registry.example.com/platform/release@sha256:%064d"], sizeBytes: 450000000}`, i))
	}
	return load.Object(`{apiVersion: v1, kind: Node, metadata: {labels: {node-role.kubernetes.io/worker: "", kubernetes.io/os: linux, kubernetes.io/arch: amd64}},
		status: {capacity: {cpu: "8", memory: 32Gi, pods: "250"}, addresses: [{type: InternalIP, address: 192.0.2.10}], images: [` + strings.Join(images, ", ") + `]}}`)
}
