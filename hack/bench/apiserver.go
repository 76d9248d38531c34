package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"text/tabwriter"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/load"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// arrangement is a cluster with one rendering.
type arrangement struct {
	name    string
	labels  labels.Set
	form    sandbox.Denial
	cluster *controlplane.Cluster
}

func measureAPIServer(ctx context.Context, o options) (err error) {
	server, err := controlplane.StartServer(controlplane.ServerOptions{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()
	arrangements := []*arrangement{{name: "no admission"},
		{name: "webhooks", labels: sandbox.Labels("4.16"), form: sandbox.ByWebhook},
		{name: "webhooks and policies", labels: sandbox.Labels("4.19"), form: sandbox.ByPolicy}}
	for _, a := range arrangements {
		if a.cluster, err = controlplane.Start(controlplane.Options{OpenShift: true, DirectWebhooks: true}); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, a.cluster.Stop()) }()
		if err := a.install(ctx, server); err != nil {
			return err
		}
	}

	fmt.Printf("CPU of the API server and guardbee together, and latency, for one update, in µs; medians of %d interleaved rounds.\n", o.rounds)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "write\trendering\tCPU\tx no admission\tp50 latency")
	for i, w := range []struct {
		name, user string
		object     *unstructured.Unstructured
	}{
		{"1 KB ConfigMap, by an operator", sandbox.Operator, load.ConfigMap("shop", "", 1<<10)},
		{"1 KB ConfigMap, by a customer", "customer", load.ConfigMap("shop", "", 1<<10)},
		{"pod, by a customer (judged)", "customer", load.Pod(1)},
	} {
		w.object.SetName(fmt.Sprint("object-", i))
		samples := make([]sample, len(arrangements))
		for round := -1; round < o.rounds; round++ {
			for i, a := range arrangements {
				used := func() time.Duration { return cpuTime(a.cluster.APIServerPID()) + cpuTime(server.PID()) }
				before := used()
				latencies, err := a.update(ctx, w.user, w.object, 5*o.duration)
				if err != nil {
					return err
				}
				if s := &samples[i]; round >= 0 {
					s.cpu, s.p50 = append(s.cpu, (used()-before)/time.Duration(len(latencies))), append(s.p50, median(latencies))
				}
			}
		}
		for i, s := range samples {
			fmt.Fprintf(table, "%s\t%s\t%.0f\t%.2f\t%.0f\n", w.name, arrangements[i].name, microseconds(median(s.cpu)), ratio(s, samples[0]), microseconds(median(s.p50)))
		}
	}
	return table.Flush()
}

func (a *arrangement) install(ctx context.Context, server *controlplane.Server) error {
	if err := errors.Join(a.cluster.AllowEveryone(ctx), a.cluster.EnsureNamespaces(ctx, "shop", "openshift-config")); err != nil || a.labels == nil {
		return err
	}
	fleet, err := config.Load("")
	if err != nil {
		return err
	}
	rendered, err := manifests.Classic(fleet, a.labels, "guardbee")
	if err != nil {
		return err
	}
	text, err := manifests.YAML(rendered)
	if err != nil {
		return err
	}
	objects, err := controlplane.Decode(text)
	if err := errors.Join(err, controlplane.PointAt(server.URL, server.CA, objects...), a.cluster.Apply(ctx, objects...)); err != nil {
		return err
	}
	customer, err := a.cluster.ClientAs("customer")
	if err != nil {
		return err
	}
	return sandbox.Await(ctx, func() error {
		return a.form.Check("regular-user-validation", customer.Create(ctx, load.ConfigMap("openshift-config", "user-ca-bundle", 1), client.DryRunAll))
	})
}

func (a *arrangement) update(ctx context.Context, user string, template *unstructured.Unstructured, duration time.Duration) ([]time.Duration, error) {
	caller, err := a.cluster.ClientAs(user)
	if err != nil {
		return nil, err
	}
	object := template.DeepCopy()
	if err := errors.Join(client.IgnoreAlreadyExists(caller.Create(ctx, object)), caller.Get(ctx, client.ObjectKeyFromObject(object), object)); err != nil {
		return nil, err
	}
	var latencies []time.Duration
	for end := time.Now().Add(duration); time.Now().Before(end); {
		started := time.Now()
		object.SetAnnotations(map[string]string{"written": strconv.FormatInt(started.UnixNano(), 10)})
		if err := caller.Update(ctx, object); err != nil {
			return nil, err
		}
		latencies = append(latencies, time.Since(started))
	}
	return latencies, nil
}
