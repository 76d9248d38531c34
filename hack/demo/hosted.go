package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/hostedsim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const (
	managementName = "shop"
	guestName      = "catalogue"
	packageImage   = "registry.example.com/guardbee-package:demo"
)

var jobController = metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: "job-controller"}

// host renders the package, and gives the management cluster a guest.
func (f *fleet) host(ctx context.Context, configuration string) error {
	binary, err := controlplane.Binary()
	if err != nil {
		return err
	}
	folder := filepath.Join(f.hub.Dir, "package")
	if _, err := controlplane.Output(exec.CommandContext(ctx, binary, "render", "package", "--config", configuration, "--out", folder)); err != nil {
		return err
	}
	if f.management, err = hostedsim.Start(ctx, f.clusters[managementName].Cluster, "--evaluation-backoff=1"); err != nil {
		return err
	}
	f.management.Images.Store(packageImage, folder)
	cluster, err := controlplane.Start(controlplane.Options{OpenShift: true})
	if err != nil {
		return err
	}
	guest, err := f.management.Host(ctx, guestName, cluster)
	if guest == nil {
		return errors.Join(err, cluster.Stop())
	}
	return errors.Join(err, cluster.ApplyYAML(ctx, []byte(callersMayDoEverything)), cluster.Client.Create(ctx, &corev1.ServiceAccount{ObjectMeta: jobController}))
}

func (f *fleet) showHosted(ctx context.Context) error {
	fmt.Printf("\nThe cluster %s also runs the control plane of a hosted cluster, %s. ACM's policy controller gives that the package.\n", managementName, guestName)
	if err := f.run(ctx, "status", "--wait", "5m"); err != nil {
		return err
	}
	caller, err := f.management.Guests[0].ClientAs(customer)
	if err != nil {
		return err
	}
	var answer error
	if err := sandbox.Await(ctx, func() error {
		answer = caller.Delete(ctx, &corev1.ServiceAccount{ObjectMeta: jobController}, client.DryRunAll)
		return sandbox.ByPolicy.Check("serviceaccount-validation", answer)
	}); err != nil {
		return err
	}
	printAnswer("A customer deletes the service account kube-system/job-controller on "+guestName, answer)
	return nil
}
