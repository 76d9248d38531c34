package evidence

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	registration "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

// Warnings is how many requests a guardrail in warn or audit mode has found fault with on one cluster. Each API
// server and each of guardbee's pods counts from its own start.
type Warnings struct {
	// Count is nil if it is unknown. If Missing is set, the true number may be higher.
	Count *int `json:"count"`
	// Since is the latest of those starts, or when the guardrail's mode may last have changed if that is later. All
	// requests after it are counted, and perhaps some from before.
	Since time.Time `json:"since,omitzero"`
	// Missing is why some counters could not be read.
	Missing string `json:"missing,omitempty"`
}

const (
	policyChecks = "apiserver_validating_admission_policy_check_total"
	reviews      = "guardbee_reviews_total"
	startTime    = "process_start_time_seconds"

	// triesForEach is how many connections are made, for each API server, in the hope of reaching them all.
	triesForEach = 4
	// podTimeout is short, because a NetworkPolicy drops what it refuses.
	podTimeout = 3 * time.Second
)

// counters are the violations that some processes have counted, by policy or by guardrail.
type counters struct {
	counts map[string]int
	// started has the start of each process that has been read, by its name.
	started  map[string]time.Time
	expected int
	// failure is the latest reason for which one could not be read.
	failure error
}

func newCounters() *counters {
	return &counters{counts: map[string]int{}, started: map[string]time.Time{}}
}

func (c *counters) complete() bool { return c.expected > 0 && len(c.started) >= c.expected }

func (c *counters) addTo(w *Warnings, key, kind string) {
	w.Count = new(*w.Count + c.counts[key])
	for _, start := range c.started {
		if start.After(w.Since) {
			w.Since = start.UTC().Truncate(time.Second)
		}
	}
	if !c.complete() {
		w.Missing = fmt.Sprintf("%d of %d %s were read: %v", len(c.started), c.expected, kind, c.failure)
	}
}

// processes says where a cluster's API servers and guardbee's pods run.
type processes struct {
	// host reaches the cluster that has the pods, which are in the namespace and meet the selector.
	host                *rest.Config
	namespace, selector string
	// hosted is true if the API servers are pods in that namespace too.
	hosted bool
}

// warningsOn gives the Warnings of each guardrail, in order. It asks the management cluster about a hosted one's pods.
func (s *survey) warningsOn(ctx context.Context, access *rest.Config, m member, d *delivery, guardrails []*engine.Program) (all []Warnings) {
	if m.Hosted == nil || len(guardrails) == 0 {
		return countWarnings(ctx, access, processes{access, d.server.Namespace, metav1.FormatLabelSelector(d.server.Spec.Selector), false}, d, guardrails)
	}
	err := s.hubs.Visit(ctx, m.Hosted.Management, func(host *rest.Config) error {
		all = countWarnings(ctx, access, processes{host, m.Hosted.ControlPlane, "app=" + strings.TrimSuffix(m.Release.Name, "s"), true}, d, guardrails)
		return nil
	})
	if err != nil {
		return slices.Repeat([]Warnings{{Missing: err.Error()}}, len(guardrails))
	}
	return all
}

func countWarnings(ctx context.Context, access *rest.Config, where processes, d *delivery, guardrails []*engine.Program) []Warnings {
	byPolicy := func(g *engine.Program) bool { return d.countedBy[g.Name] != "" }
	byServer := func(g *engine.Program) bool {
		_, aggregated := compiler.SplitAggregated(g.Match.Rules)
		return !byPolicy(g) || len(aggregated) > 0
	}
	if len(guardrails) == 0 {
		return nil
	}
	all := make([]Warnings, len(guardrails))
	client, err := kube.New(access)
	host, hostErr := kube.New(where.host)
	if err := cmp.Or(err, hostErr); err != nil {
		return slices.Repeat([]Warnings{{Missing: err.Error()}}, len(guardrails))
	}
	apiServers, pods := readCounters(ctx, access, client, host, where, slices.ContainsFunc(guardrails, byPolicy), slices.ContainsFunc(guardrails, byServer))
	written := lastWrites{}
	for i, g := range guardrails {
		w := &all[i]
		if w.Count = new(0); byPolicy(g) {
			apiServers.addTo(w, d.countedBy[g.Name], "API servers")
		}
		if byServer(g) {
			pods.addTo(w, g.Name, "server pods")
		}
		if began, err := written.of(ctx, client, d, g.Name); err != nil {
			w.Missing = cmp.Or(w.Missing, "cannot tell since when it warns: "+err.Error())
		} else if began.After(w.Since) {
			w.Since = began.UTC()
		}
		if w.Missing != "" && *w.Count == 0 {
			w.Count = nil
		}
	}
	return all
}

// lastWrites remembers when each of a cluster's objects was last written, by its path.
type lastWrites map[string]time.Time

// of finds the last write to the bindings and webhook configurations of a guardrail. It has had its mode since then.
func (known lastWrites) of(ctx context.Context, client *kube.Client, d *delivery, guardrail string) (latest time.Time, err error) {
	for _, object := range d.Objects {
		var path string
		switch object.(type) {
		case *registration.ValidatingAdmissionPolicyBinding:
			path = "validatingadmissionpolicybindings/" + object.GetName()
		case *registration.ValidatingWebhookConfiguration:
			path = "validatingwebhookconfigurations/" + object.GetName()
		case *registration.MutatingWebhookConfiguration:
			path = "mutatingwebhookconfigurations/" + object.GetName()
		}
		if path == "" || !slices.Contains(manifests.GuardrailsOf(object), guardrail) {
			continue
		}
		if _, read := known[path]; !read {
			live, err := kube.Receive[metav1.PartialObjectMetadata](ctx, client.REST.Get().AbsPath("/apis", registration.SchemeGroupVersion.String(), path))
			if err != nil {
				return latest, err
			}
			known[path] = live.CreationTimestamp.Time
			for _, write := range live.ManagedFields {
				if write.Time != nil && write.Time.After(known[path]) {
					known[path] = write.Time.Time
				}
			}
		}
		if known[path].After(latest) {
			latest = known[path]
		}
	}
	return latest, nil
}

// readCounters connects several times. A load balancer gives each connection to one API server, which has only its
// own counters, and which the NetworkPolicy lets through only to the pod on its own node.
func readCounters(ctx context.Context, access *rest.Config, client, host *kube.Client, where processes, needAPIServers, needPods bool) (apiServers, pods *counters) {
	apiServers, pods = newCounters(), newCounters()
	var names []string
	if where.hosted {
		// A hosted cluster's own endpoints show one address, however many API servers it has.
		running, err := runningPods(ctx, host, where.namespace, "app=kube-apiserver")
		apiServers.expected, apiServers.failure = len(running), err
	} else {
		apiServers.expected, apiServers.failure = countAPIServers(ctx, client)
	}
	if needPods {
		names, pods.failure = runningPods(ctx, host, where.namespace, where.selector)
		pods.expected = len(names)
	}
	for range triesForEach*(max(apiServers.expected, 1)-1) + 1 {
		if needAPIServers && apiServers.expected > 0 && !apiServers.complete() {
			apiServers.failure = errors.New("the load balancer did not lead to the others")
			apiServers.scrape(ctx, client.REST.Get().AbsPath("/metrics"), "")
		}
		for _, name := range names {
			if _, read := pods.started[name]; !read {
				ctx, cancel := context.WithTimeout(ctx, podTimeout)
				pods.scrape(ctx, host.REST.Get().AbsPath("/api/v1/namespaces", where.namespace, "pods", name+":8080", "proxy/metrics"), name)
				cancel()
			}
		}
		if transport, own := access.Transport.(*http.Transport); own {
			transport.CloseIdleConnections()
		}
	}
	return apiServers, pods
}

func countAPIServers(ctx context.Context, client *kube.Client) (int, error) {
	found, err := kube.Receive[discoveryv1.EndpointSliceList](ctx, client.REST.Get().AbsPath("/apis/discovery.k8s.io/v1/namespaces/default/endpointslices").
		Param("fieldSelector", "metadata.name=kubernetes"))
	if err != nil {
		return 0, err
	}
	count := 0
	for _, slice := range found.Items {
		count += len(slice.Endpoints)
	}
	return max(count, 1), nil
}

func runningPods(ctx context.Context, client *kube.Client, namespace, selector string) (names []string, err error) {
	found, err := kube.Receive[corev1.PodList](ctx, client.REST.Get().AbsPath("/api/v1/namespaces", namespace, "pods").
		Param("labelSelector", selector).Param("fieldSelector", "status.phase=Running"))
	for _, pod := range found.Items {
		names = append(names, pod.Name)
	}
	if len(names) == 0 {
		err = cmp.Or(err, errors.New("none is running"))
	}
	return names, err
}

// scrape adds one process's counters, unless it has been read already. With no name, its start identifies it.
func (c *counters) scrape(ctx context.Context, request *rest.Request, name string) {
	samples, err := readSamples(ctx, request)
	started := slices.IndexFunc(samples, func(s *model.Sample) bool { return s.Metric[model.MetricNameLabel] == startTime })
	if err != nil || started < 0 {
		c.failure = cmp.Or(err, errors.New("the metrics lack "+startTime))
		return
	}
	start := time.UnixMilli(int64(samples[started].Value * 1000))
	name = cmp.Or(name, start.String())
	if _, read := c.started[name]; read {
		return
	}
	c.started[name] = start
	for _, sample := range samples {
		switch label := sample.Metric; {
		// A policy in warn mode has the action audit too.
		case label[model.MetricNameLabel] == policyChecks && label["enforcement_action"] == "audit":
			c.counts[string(label["policy"])] += int(sample.Value)
		case label["dry_run"] == "false" && (label["verdict"] == "warned" || label["verdict"] == "audited"):
			c.counts[string(label["guardrail"])] += int(sample.Value)
		}
	}
}

// readSamples parses only the lines that matter, since an API server's metrics take megabytes.
func readSamples(ctx context.Context, request *rest.Request) (model.Vector, error) {
	body, err := request.SetHeader("Accept", "text/plain, */*").Stream(ctx)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	var kept bytes.Buffer
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		for _, name := range []string{policyChecks + "{", reviews + "{", startTime + " "} {
			if bytes.HasPrefix(lines.Bytes(), []byte(name)) {
				fmt.Fprintln(&kept, lines.Text())
			}
		}
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(&kept)
	if err != nil {
		return nil, err
	}
	return expfmt.ExtractSamples(&expfmt.DecodeOptions{}, slices.Collect(maps.Values(families))...)
}
