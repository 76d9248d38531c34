// Package sandbox puts guardbee on a real API server the way that a fleet does: the built binary
// renders the Template, its sets are applied as Hive applies them, and the binary serves.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/hivesim"
)

// Callers that the built-in guardrails know.
const (
	SRE      = "backplane-cluster-admin"
	Operator = "system:serviceaccount:openshift-ingress-operator:ingress-operator"
	// ServerAccount is the one that the rendered workload runs as.
	ServerAccount = "system:serviceaccount:" + controlplane.WebhookNamespace + ":" + controlplane.WebhookService
)

// Labels are those of a managed cluster on an OpenShift release, with the ingress feature flag.
func Labels(version string) labels.Set {
	return labels.Set{"api.openshift.com/managed": "true", guardrail.VersionLabel: version, "ext-managed.openshift.io/legacy-ingress-support": "false"}
}

// render runs `guardbee render`.
func render(args ...string) (stdout, stderr string, err error) {
	binary, err := controlplane.Binary()
	if err != nil {
		return "", "", err
	}
	var out, errOut strings.Builder
	command := exec.Command(binary, append([]string{"render"}, args...)...)
	command.Stdout, command.Stderr = &out, &errOut
	if err := command.Run(); err != nil {
		return "", "", fmt.Errorf("%w: %s", err, &errOut)
	}
	return out.String(), errOut.String(), nil
}

// Sets runs `guardbee render syncset` and processes the Template.
func Sets(args ...string) ([]hivev1.SelectorSyncSet, error) {
	template, _, err := render(append([]string{"syncset"}, args...)...)
	if err != nil {
		return nil, err
	}
	return hivesim.Process([]byte(template), map[string]string{
		"IMAGE_TAG": "abc1234", "REGISTRY_IMG": "registry.example.com/guardbee", "IMAGE_DIGEST": "sha256:" + strings.Repeat("0", 64)})
}

// ThroughHub creates sets on a hub, and returns them as the hub has stored them.
func ThroughHub(ctx context.Context, hub *controlplane.Cluster, sets []hivev1.SelectorSyncSet) ([]hivev1.SelectorSyncSet, error) {
	for _, set := range sets {
		if err := hub.Client.Create(ctx, &set, client.FieldValidation("Strict")); err != nil {
			return nil, err
		}
	}
	var stored hivev1.SelectorSyncSetList
	err := hub.Client.List(ctx, &stored)
	return stored.Items, err
}

// Managed is a cluster that has been given a fleet's sets, and its running server.
type Managed struct {
	*controlplane.Cluster
	Hive   *hivesim.Syncer
	Server *controlplane.Server
}

// Manage applies the sets that the labels select, and starts the server with the configuration and
// the access that they delivered. Verdicts follow a moment later, so poll for the first.
func Manage(ctx context.Context, cluster *controlplane.Cluster, sets []hivev1.SelectorSyncSet, set labels.Set) (*Managed, error) {
	m := &Managed{Cluster: cluster, Hive: hivesim.New(cluster.Client)}
	if err := m.Hive.Sync(ctx, sets, set).Err(); err != nil {
		return nil, err
	}
	return m, m.Serve(ctx)
}

// Serve starts the server of a cluster that has its sets.
func (m *Managed) Serve(ctx context.Context) error {
	configuration, err := m.configuration(ctx)
	if err != nil {
		return err
	}
	options := controlplane.ServerOptions{Config: filepath.Join(m.Dir, "guardbee.yaml")}
	if err = os.WriteFile(options.Config, []byte(configuration), 0o600); err == nil {
		options.Kubeconfig, err = m.KubeconfigFile(ServerAccount)
	}
	if err == nil {
		m.Server, err = controlplane.StartServer(options)
	}
	if err != nil {
		return err
	}
	if err := errors.Join(m.Route(m.Server.Address), m.InjectCA(ctx, m.Server.CA)); err != nil {
		return errors.Join(err, m.Server.Close())
	}
	return nil
}

// configuration is the file that a pod would mount. The first release has it in a ConfigMap.
func (m *Managed) configuration(ctx context.Context) (string, error) {
	var workload appsv1.DaemonSet
	err := m.Client.Get(ctx, client.ObjectKey{Namespace: controlplane.WebhookNamespace, Name: controlplane.WebhookService}, &workload)
	for _, volume := range workload.Spec.Template.Spec.Volumes {
		if volume.ConfigMap != nil {
			var configMap corev1.ConfigMap
			err := m.Client.Get(ctx, client.ObjectKey{Namespace: workload.Namespace, Name: volume.ConfigMap.Name}, &configMap)
			return configMap.Data["guardbee.yaml"], err
		}
	}
	return workload.Spec.Template.Annotations[manifests.ConfigurationAnnotation], err
}

const (
	pollInterval = 50 * time.Millisecond
	patience     = 2 * time.Minute
)

// Await retries until an attempt gives no error, and otherwise returns the last one.
func Await(ctx context.Context, attempt func() error) error {
	var last error
	err := wait.PollUntilContextTimeout(ctx, pollInterval, patience, true, func(context.Context) (bool, error) {
		last = attempt()
		return last == nil, nil
	})
	return errors.Join(last, err)
}

// Denial is how the API server begins a denial in one form, as a regular expression.
type Denial string

// The forms.
const (
	ByWebhook Denial = `admission webhook "\S+" denied the request: `
	ByPolicy  Denial = `ValidatingAdmissionPolicy '\S+' with binding '\S+' denied request: `
)

// Message is a guardrail's own text in a request's error, if that guardrail denied it in this form.
func (d Denial) Message(name string, answer error) (message string, denied bool) {
	found := regexp.MustCompile(string(d) + "(" + regexp.QuoteMeta(name) + " .*)").FindStringSubmatch(fmt.Sprint(answer))
	if found == nil {
		return "", false
	}
	return found[1], true
}

// Check returns an error unless the answer is that guardrail's 403, in this form.
func (d Denial) Check(name string, answer error) error {
	status, _ := errors.AsType[*apierrors.StatusError](answer)
	if _, denied := d.Message(name, answer); !denied || status == nil || status.ErrStatus.Code != http.StatusForbidden {
		return fmt.Errorf("expected a 403 with %q, got: %v", string(d)+name, fmt.Sprint(answer))
	}
	return nil
}
