//go:build e2e

package e2e_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"text/tabwriter"
	"time"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

const (
	requestInterval = 100 * time.Millisecond
	// maxInFlight is for each stream. An API server pauses to compile new CEL, and on a busy machine the
	// requests that had piled up meanwhile would then make each other time out.
	maxInFlight = 3
)

// stream is a request that a customer repeats, as a dry run, and that always has the same right answer.
type stream struct {
	object string
	// refusedBy is the guardrail that must refuse it, or empty if it must be admitted.
	refusedBy string
}

var (
	forbiddenNamespace = stream{`{apiVersion: v1, kind: Namespace, metadata: {name: com}}`, "namespace-validation"}
	allowedNamespace   = stream{object: `{apiVersion: v1, kind: Namespace, metadata: {name: guardbee-e2e}}`}
	// The webhook for mirrors is the one built-in webhook that fails closed.
	allowedMirror = stream{object: `{apiVersion: config.openshift.io/v1, kind: ImageDigestMirrorSet, metadata: {name: guardbee-e2e},
  spec: {imageDigestMirrors: [{source: registry.example.com, mirrors: [mirror.example.com/images]}]}}`}
)

// The wrong answers that a moment with no server gives, where there are no policies or match conditions.
const (
	wronglyAdmitted  = "admitted what"
	mirrorNotChecked = `failed calling webhook "imagecontentpolicies-validation.`
)

// excuse allows wrong answers that have one of some texts, for a limited time.
type excuse struct {
	texts []string
	// limit is how long each stream may answer wrongly, in all.
	limit time.Duration
}

// The limits are several times the longest that was seen with three nodes on two cores. See docs/testing.md.
const (
	mcvwStopping = 5 * time.Second
	olmPodStart  = 20 * time.Second
)

func (e excuse) covers(wrong error) bool {
	return slices.ContainsFunc(e.texts, func(text string) bool { return strings.Contains(wrong.Error(), text) })
}

type answer struct {
	sent  time.Time
	wrong bool
}

// timeWrong adds up the time from each request that was answered wrongly to the next request.
func timeWrong(answers []answer) (total time.Duration) {
	slices.SortFunc(answers, func(a, b answer) int { return a.sent.Compare(b.sent) })
	for i := 1; i < len(answers); i++ {
		if answers[i-1].wrong {
			total += answers[i].sent.Sub(answers[i-1].sent)
		}
	}
	return total
}

// ask sends a stream's request once, and returns an error unless the answer is right.
func (c *cluster) ask(s stream) error {
	object := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(s.object), object); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(c.t.Context(), time.Minute)
	defer cancel()
	answer := c.customer.Create(ctx, object, client.DryRunAll)
	switch {
	case s.refusedBy == "":
		return answer
	case answer == nil:
		return fmt.Errorf("%s %s refuses", wronglyAdmitted, s.refusedBy)
	case !strings.Contains(answer.Error(), s.refusedBy+" refuses"):
		return answer
	}
	return nil
}

// tally counts the answers of some streams.
type tally struct{ sent, wrong int }

// outcome is what happened to the requests that must be refused, and to those that must be admitted.
type outcome struct {
	toRefuse, toAdmit tally
	// wrongFor is the longest time for which one stream answered wrongly.
	wrongFor, took time.Duration
}

// install is change for a cluster with no guardrails. A request that must be refused counts from the first refusal on.
func (c *cluster) install(do func()) {
	c.t.Helper()
	c.count(firstInstall, do, excuse{})
}

const firstInstall = "the first install"

// change makes a change while every stream runs. No answer may be wrong.
func (c *cluster) change(name string, do func()) {
	c.t.Helper()
	c.count(name, do, excuse{})
}

// count is change with an excuse, which holds only for requests that are sent before do returns. The report counts those too.
func (c *cluster) count(name string, do func(), excused excuse) {
	c.t.Helper()
	var result outcome
	began, mistakes, answers := time.Now(), map[string]int{}, map[stream][]answer{}
	var lock sync.Mutex
	var enforcing, changed atomic.Bool
	enforcing.Store(name != firstInstall)
	send := func(s stream) {
		counts, late, sent := s.refusedBy == "" || enforcing.Load(), changed.Load(), time.Now()
		err := c.ask(s)
		lock.Lock()
		defer lock.Unlock()
		t := &result.toAdmit
		if s.refusedBy != "" {
			t = &result.toRefuse
			enforcing.CompareAndSwap(false, err == nil)
		}
		if !counts {
			return
		}
		answers[s] = append(answers[s], answer{sent, err != nil})
		if t.sent++; err == nil {
			return
		}
		if t.wrong++; late || !excused.covers(err) {
			mistakes[err.Error()]++
		}
	}
	var sending sync.WaitGroup
	done := make(chan struct{})
	for _, s := range c.streams {
		ticks := time.Tick(requestInterval)
		for range maxInFlight {
			sending.Go(func() {
				for {
					select {
					case <-done:
						return
					case <-ticks:
						send(s)
					}
				}
			})
		}
	}
	func() {
		defer sending.Wait()
		defer close(done)
		do()
		changed.Store(true)
		// Some requests must also meet what the change has left.
		sent := func() int { lock.Lock(); defer lock.Unlock(); return result.toRefuse.sent }
		enough := sent() + 10
		c.await(func() error {
			if sent() < enough {
				return fmt.Errorf("nothing is refused: %w", c.ask(forbiddenNamespace))
			}
			return nil
		})
	}()
	result.took = time.Since(began)
	for _, all := range answers {
		result.wrongFor = max(result.wrongFor, timeWrong(all))
	}
	results.add(c.t.Name(), name, result)
	assert.Empty(c.t, mistakes, name)
	assert.LessOrEqual(c.t, result.wrongFor, excused.limit, "%s gave wrong answers for too long", name)
}

// report is every change's outcome, by scenario.
type report struct {
	sync.Mutex
	rows map[string]string
}

var results = report{rows: map[string]string{}}

func (r *report) add(test, change string, o outcome) {
	r.Lock()
	defer r.Unlock()
	_, scenario, _ := strings.Cut(test, "/")
	r.rows[scenario] += fmt.Sprintf("%s\t%s\t%d of %d\t%d of %d\t%.1f\t%.0f\n", scenario, change, o.toRefuse.wrong, o.toRefuse.sent, o.toAdmit.wrong, o.toAdmit.sent,
		o.wrongFor.Seconds(), o.took.Seconds())
}

func (r *report) table() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SCENARIO\tCHANGE\tWRONGLY ADMITTED\tWRONGLY REFUSED\tSECONDS WRONG\tSECONDS")
	for _, scenario := range slices.Sorted(maps.Keys(r.rows)) {
		fmt.Fprint(table, r.rows[scenario])
	}
	_ = table.Flush()
	return text.String()
}
