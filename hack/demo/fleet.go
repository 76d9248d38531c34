package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	hiveinternal "github.com/openshift/hive/apis/hiveinternal/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/hivesim"
	"github.com/guardbee/guardbee/test/rig/hostedsim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const backupOperator = "system:serviceaccount:backup:operator"

var (
	clusterNames  = []string{"payments", managementName}
	clusterLabels = sandbox.Labels("4.19")
)

// The server's own account is not among these, because policies ignore exceptions where it may do everything.
const callersMayDoEverything = `---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: demo}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects: [{kind: User, name: ` + customer + `}, {kind: User, name: ` + sandbox.SRE + `}, {kind: User, name: "` + backupOperator + `"}]`

// fleet is a hub and its clusters.
type fleet struct {
	hub        *controlplane.Cluster
	kubeconfig string
	clusters   map[string]*sandbox.Managed
	// management is the last of the clusters, in its other role.
	management *hostedsim.Management
}

func (f *fleet) add(ctx context.Context, name string) error {
	options, set := controlplane.Options{OpenShift: true}, clusterLabels
	if name == managementName {
		crds, err := hostedsim.CRDs()
		if err != nil {
			return err
		}
		// OpenShift's have that of HostedClusters already.
		crds = slices.DeleteFunc(crds, func(crd *controlplane.CRD) bool { return crd.Spec.Names.Kind == "HostedCluster" })
		options.CRDs, set = crds, labels.Merge(set, config.ManagementClusters.LabelSelector().MatchLabels)
	}
	cluster, err := controlplane.Start(options)
	if err != nil {
		return err
	}
	m := &sandbox.Managed{Cluster: cluster, Hive: hivesim.New(cluster.Client)}
	f.clusters[name] = m
	admin, err := cluster.Kubeconfig(controlplane.AdminUser, controlplane.AdminGroup)
	if err := errors.Join(err, cluster.ApplyYAML(ctx, []byte(callersMayDoEverything)),
		cluster.EnsureNamespaces(ctx, "openshift-monitoring", "openshift-config", "openshift-ingress-operator", syncset.PolicyNamespace),
		sandbox.Register(ctx, f.hub, name, set, admin, hiveinternal.ClusterSyncStatus{})); err != nil {
		return err
	}
	if _, err := sandbox.Pass(ctx, f.hub, name, m.Hive); err != nil {
		return err
	}
	return m.Serve(ctx)
}

func (f *fleet) stop() (err error) {
	if f.management != nil {
		err = f.management.Close()
		for _, guest := range f.management.Guests {
			err = errors.Join(err, guest.Stop())
		}
	}
	for _, m := range f.clusters {
		if m.Server != nil {
			err = errors.Join(err, m.Server.Close())
		}
		err = errors.Join(err, m.Stop())
	}
	return err
}

func (f *fleet) show(ctx context.Context) error {
	fmt.Println("\nIt is 3 a.m., and a restore must label the namespace openshift-monitoring on the cluster payments.")
	if err := f.restore(ctx, clusterNames[0], false); err != nil {
		return err
	}
	if err := f.run(ctx, "except", "namespace-validation", "--cluster", "default/"+clusterNames[0], "--service-account", "backup:operator", "--for", "4h", "--reason", "restore"); err != nil {
		return err
	}
	if err := errors.Join(f.restore(ctx, clusterNames[0], true), f.restore(ctx, clusterNames[1], false)); err != nil {
		return err
	}
	if err := f.showHosted(ctx); err != nil {
		return err
	}
	return f.run(ctx, "verify")
}

// restore prints the backup operator's answer from a cluster, once it is the expected one.
func (f *fleet) restore(ctx context.Context, name string, admitted bool) error {
	operator, err := f.clusters[name].ClientAs(backupOperator)
	if err != nil {
		return err
	}
	var answer error
	if err := sandbox.Await(ctx, func() error {
		answer = operator.Patch(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "openshift-monitoring"}},
			sandbox.Merge(`{"metadata": {"labels": {"restored": "true"}}}`), client.DryRunAll)
		if admitted {
			return answer
		}
		return sandbox.ByPolicy.Check("namespace-validation", answer)
	}); err != nil {
		return fmt.Errorf("the backup operator on %s: %w", name, err)
	}
	printAnswer("The backup operator tries on "+name, answer)
	return nil
}

// run shows a fleet command, and stands in for Hive, service-ca and package-operator while it runs.
func (f *fleet) run(ctx context.Context, args ...string) error {
	binary, err := controlplane.Binary()
	if err != nil {
		return err
	}
	running, finish := context.WithCancel(ctx)
	defer finish()
	synced := make(chan error, 1)
	go func() { synced <- f.syncUntilDone(ctx, running) }()
	fmt.Printf("\n$ guardbee fleet %s\n", strings.Join(args, " "))
	output, err := exec.CommandContext(ctx, binary, slices.Concat([]string{"fleet"}, args, []string{"--kubeconfig", f.kubeconfig})...).CombinedOutput()
	finish()
	fmt.Print(string(output))
	return errors.Join(err, <-synced)
}

// syncUntilDone finishes the pass that it is in when running ends, and returns the first error.
func (f *fleet) syncUntilDone(ctx, running context.Context) (err error) {
	wait.UntilWithContext(running, func(context.Context) { err = cmp.Or(err, f.sync(ctx)) }, time.Second)
	return err
}

func (f *fleet) sync(ctx context.Context) error {
	if err := f.management.Operate(ctx); err != nil {
		return err
	}
	for name, m := range f.clusters {
		result, err := sandbox.Pass(ctx, f.hub, name, m.Hive)
		if err == nil && len(result.Changes()) > 0 {
			err = m.InjectCA(ctx, m.Server.CA)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
