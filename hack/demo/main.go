// Command demo takes guardrails from a hub to two classic clusters and a hosted one, on real API servers, and shows them at work.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"path/filepath"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const customer = "customer"

func main() {
	keep := flag.Bool("keep", false, "stay up until interrupted, and print kubeconfigs")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *keep)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, keep bool) (err error) {
	fmt.Println("Starting a hub with Hive's CRDs and three clusters with OpenShift's. The first run downloads them, and compiles ACM's policy controller.")
	hub, err := controlplane.Start(controlplane.Options{Hive: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, hub.Stop()) }()
	configuration := filepath.Join(hub.Dir, "guardbee.yaml")
	if err := os.WriteFile(configuration, []byte(sandbox.ConfigurationHeader+"hosted: {package: "+packageImage+"}"), 0o600); err != nil {
		return err
	}
	sets, err := sandbox.Sets("--config", configuration)
	if err == nil {
		sets, err = sandbox.ThroughHub(ctx, hub, sets)
	}
	if err != nil {
		return err
	}
	fmt.Printf("Rendered %d SelectorSyncSets onto the hub. Applying, as Hive does, those that select\n  %s\n", len(sets), clusterLabels)
	f := &fleet{hub: hub, clusters: map[string]*sandbox.Managed{}}
	if f.kubeconfig, err = hub.KubeconfigFile(controlplane.AdminUser, controlplane.AdminGroup); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.stop()) }()
	for _, name := range clusterNames {
		if err := f.add(ctx, name); err != nil {
			return err
		}
	}
	if err := f.host(ctx, configuration); err != nil {
		return err
	}

	managed := f.clusters[clusterNames[1]]
	if err := show(ctx, managed); err != nil {
		return err
	}
	if err := f.show(ctx); err != nil {
		return err
	}
	if !keep {
		fmt.Println("\nTo try it yourself with kubectl: make demo KEEP=1")
		return nil
	}
	return stayUp(ctx, managed, f)
}

func show(ctx context.Context, m *sandbox.Managed) error {
	deleteMonitoring := func(c client.Client) error {
		return c.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "openshift-monitoring"}}, client.DryRunAll)
	}
	createOwn := func(c client.Client) error {
		return c.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "shop"}}, client.DryRunAll)
	}
	requestProject := func(c client.Client) error {
		project, err := controlplane.Decode([]byte(`{"apiVersion": "project.openshift.io/v1", "kind": "ProjectRequest", "metadata": {"name": "com"}}`))
		if err != nil {
			return err
		}
		return c.Create(ctx, project[0], client.DryRunAll)
	}
	fmt.Println("\nRBAC allows these callers everything, so only a guardrail can refuse. Each request is a dry run.")
	for _, step := range []struct {
		what, user string
		request    func(client.Client) error
		refusal    sandbox.Denial
		killServer bool
	}{
		{what: "A customer creates the namespace shop", user: customer, request: createOwn},
		{what: "A customer requests the project com", user: customer, request: requestProject, refusal: sandbox.ByPolicy},
		{what: "A customer deletes the namespace openshift-monitoring", user: customer, request: deleteMonitoring, refusal: sandbox.ByPolicy},
		{what: "A backplane admin deletes it", user: sandbox.SRE, request: deleteMonitoring},
		{what: "The server is killed, and the customer tries again", user: customer, request: deleteMonitoring, refusal: sandbox.ByPolicy, killServer: true},
	} {
		if step.killServer {
			m.Server.Kill()
		}
		caller, err := m.ClientAs(step.user)
		if err != nil {
			return err
		}
		var answer error
		if err := sandbox.Await(ctx, func() error {
			if answer = step.request(caller); step.refusal != "" {
				return step.refusal.Check("namespace-validation", answer)
			}
			return answer
		}); err != nil {
			return fmt.Errorf("%s: %w", step.what, err)
		}
		printAnswer(step.what, answer)
	}
	return m.Server.Start()
}

func printAnswer(what string, answer error) {
	if answer == nil {
		fmt.Printf("\n%s:\n  admitted\n", what)
	} else {
		fmt.Printf("\n%s:\n  refused: %v\n", what, answer)
	}
}

func stayUp(ctx context.Context, m *sandbox.Managed, f *fleet) error {
	fmt.Println("\nThe clusters and their servers stay up until you press Ctrl-C. In another terminal:")
	for _, user := range []string{customer, sandbox.SRE} {
		kubeconfig, err := m.KubeconfigFile(user)
		if err != nil {
			return err
		}
		fmt.Printf("\n  export KUBECONFIG=%s   # %s\n  %s label namespace openshift-monitoring team=blue\n", kubeconfig, user, m.Kubectl)
	}
	fmt.Printf("\n  curl %s/metrics\n", m.Server.MetricsURL)
	fmt.Printf("\n  bin/guardbee fleet report --kubeconfig %s --out fleet.html\n", f.kubeconfig)
	_ = f.syncUntilDone(ctx, ctx) // What a visitor breaks shows in the fleet commands.
	return nil
}
