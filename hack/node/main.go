// Command node runs the one-node cluster of make e2e until Ctrl-C, for trying things by hand.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/guardbee/guardbee/test/rig/node"
)

func main() {
	node.RunIfInside()
	var options node.Options
	flag.BoolVar(&options.OpenShift, "openshift", false, "add a stand-in for service-ca, and a few of OpenShift's CRDs")
	flag.BoolVar(&options.OLM, "olm", false, "run OLM")
	flag.BoolVar(&options.CertManager, "cert-manager", false, "run cert-manager")
	install := flag.Bool("install", false, "only download and compile every program that a node can need")
	flag.Parse()
	log.SetFlags(0)
	err := node.Check()
	switch {
	case err != nil:
	case *install:
		for _, find := range []func() (string, error){node.Debian, node.Kubernetes, node.Controllers} {
			_, failure := find()
			err = errors.Join(err, failure)
		}
	default:
		err = run(options)
	}
	if err != nil {
		log.Fatal("node: ", err)
	}
}

func run(options node.Options) error {
	n, err := node.Start(options)
	if err != nil {
		return err
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	fmt.Printf("export KUBECONFIG=%s\n# Push images to %s. Pods pull them from %s.\n", n.Kubeconfig, n.PushTo, node.Registry)
	<-interrupted.Done()
	return n.Stop()
}
