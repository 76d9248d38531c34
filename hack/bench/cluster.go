package main

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	registration "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/load"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// rendering is one cluster's admission objects, and the server that its webhooks call. The zero value is no admission.
type rendering struct {
	objects  []*unstructured.Unstructured
	server   *controlplane.Server
	ownRules int
	mutates  bool
}

// render asks the binary for the objects, so that any release of it can be measured.
func render(configuration, version string, server *controlplane.Server) (*rendering, error) {
	binary, err := controlplane.Binary()
	if err != nil {
		return nil, err
	}
	cluster := sandbox.Labels(version)
	if version == nativeOnly {
		cluster = sandbox.Labels("4.19")
		cluster[nativeOnly] = "only"
	}
	command := exec.Command(binary, "render", "manifests", "--labels", cluster.String(), "--config", configuration)
	command.Stderr = os.Stderr
	text, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("rendering for %s: %w", version, err)
	}
	objects, err := controlplane.Decode(text)
	objects = slices.DeleteFunc(objects, func(o *unstructured.Unstructured) bool { return o.GroupVersionKind().Group != registration.GroupName })
	if err := errors.Join(err, controlplane.PointAt(server.URL, server.CA, objects...)); err != nil {
		return nil, err
	}
	// Webhooks with one CA bundle would share 25 connections here, which they do not behind a Service.
	for _, object := range objects {
		webhooks, _ := object.Object["webhooks"].([]any)
		for _, webhook := range webhooks {
			fields := webhook.(map[string]any)
			fields["clientConfig"].(map[string]any)["caBundle"] = base64.StdEncoding.EncodeToString(fmt.Appendf(nil, "%s\n%s", fields["name"], server.CA))
		}
	}
	return &rendering{objects: controlplane.AsBeta(objects), server: server}, nil
}

// cluster is an API server under measurement.
type cluster struct {
	*controlplane.Cluster
	installed   *rendering
	failedCalls int
}

func startCluster(ctx context.Context) (*cluster, error) {
	// With more threads, idle ones spin and collect garbage, and that CPU varies with the machine's load.
	started, err := controlplane.Start(controlplane.Options{DirectWebhooks: true, APIServerFlags: controlplane.MutatingPolicyFlags, APIServerEnv: []string{"GOMAXPROCS=1"}})
	if err != nil {
		return nil, err
	}
	return &cluster{Cluster: started, installed: &rendering{}},
		errors.Join(started.AllowEveryone(ctx), started.EnsureNamespaces(ctx, "shop", "openshift-config", "openshift-ingress-operator"))
}

func (c *cluster) cpuTime() time.Duration {
	used := cpuTime(c.APIServerPID())
	if server := c.installed.server; server != nil {
		used += cpuTime(server.PID())
	}
	return used
}

// caller has its own certificate, because impersonation would add to the cost of every write.
func (c *cluster) caller(user string, groups ...string) (client.Client, error) {
	kubeconfig, err := c.Kubeconfig(user, groups...)
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	if err != nil {
		return nil, err
	}
	config.QPS = -1
	return client.New(config, client.Options{Scheme: controlplane.Scheme, Mapper: c.Client.RESTMapper()})
}

// marker is a policy that is installed last and then removed. An API server loads policies in the
// background, so this shows when it has loaded all the others.
const marker = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: marker}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE], resourceNames: [marker]}]}
  validations: [{expression: "false", message: the marker is loaded}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: marker}
spec: {policyName: marker, validationActions: [Deny]}
`

// install replaces the cluster's admission objects, and returns once the new ones are seen to refuse.
func (c *cluster) install(ctx context.Context, r *rendering) error {
	markers, err := controlplane.Decode([]byte(marker))
	if err != nil {
		return err
	}
	customer, err := c.caller(load.Customer.Username, load.Customer.Groups...)
	if err != nil {
		return err
	}
	remove := func(objects []*unstructured.Unstructured) (err error) {
		for _, object := range objects {
			err = errors.Join(err, c.Client.Delete(ctx, object.DeepCopy()))
		}
		return err
	}
	// await waits until a create is refused with some text or, with no text, admitted.
	await := func(object *unstructured.Unstructured, text string) error {
		return sandbox.Await(ctx, func() error {
			err := customer.Create(ctx, object.DeepCopy(), client.DryRunAll)
			if answer := fmt.Sprint(err); (err == nil) != (text == "") || !strings.Contains(answer, text) {
				return fmt.Errorf("waiting for the answer %q to a %s, but got: %s", text, object.GetKind(), answer)
			}
			return nil
		})
	}
	marked := load.ConfigMap("shop", "marker", 1)
	if err := errors.Join(remove(c.installed.objects), c.Apply(ctx, slices.Concat(r.objects, markers)...)); err != nil {
		return err
	}
	c.installed = r
	if err := errors.Join(await(marked, "the marker is loaded"), remove(markers), await(marked, "")); err != nil || r.server == nil {
		return err
	}
	if r.ownRules > 0 {
		pod := load.Pod(1)
		pod.SetLabels(map[string]string{"owner-1": "nobody"})
		if err := await(pod, "rule-1 refuses"); err != nil {
			return err
		}
	}
	if r.mutates {
		if err := sandbox.Await(ctx, func() error { return mutatesAsMeant(ctx, customer) }); err != nil {
			return err
		}
	}
	return await(load.ConfigMap("openshift-config", "user-ca-bundle", 1), "regular-user-validation refuses")
}

// mutatesAsMeant makes sure that one row's pod gets all ten changes, and that the other's needs none.
func mutatesAsMeant(ctx context.Context, customer client.Client) error {
	needing, mutated := load.Pod(3), load.MutatedPod(3)
	if err := errors.Join(customer.Create(ctx, needing, client.DryRunAll), customer.Create(ctx, mutated, client.DryRunAll)); err != nil {
		return err
	}
	meant := func(pod *unstructured.Unstructured) string {
		return fmt.Sprint(pod.GetLabels(), pod.GetAnnotations(), pod.Object["spec"])
	}
	if meant(needing) != meant(mutated) {
		return fmt.Errorf("the mutations gave %s, and not %s", meant(needing), meant(mutated))
	}
	return nil
}

var failedOpen = regexp.MustCompile(`(?m)^apiserver_admission_webhook_fail_open_count\{.*\} (\d+)$`)

// reportFailedCalls says if webhook calls have failed, since a call that fails can look cheap.
func (c *cluster) reportFailedCalls(ctx context.Context) error {
	server, err := discovery.NewDiscoveryClientForConfig(c.Config)
	if err != nil {
		return err
	}
	metrics, err := server.RESTClient().Get().AbsPath("/metrics").DoRaw(ctx)
	total := 0
	for _, found := range failedOpen.FindAllSubmatch(metrics, -1) {
		count, _ := strconv.Atoi(string(found[1]))
		total += count
	}
	if total > c.failedCalls {
		fmt.Printf("  An API server failed open %d times.\n", total-c.failedCalls)
	}
	c.failedCalls = total
	return err
}
