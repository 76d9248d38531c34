package load

import (
	"bytes"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"
)

// Result counts what came of a stream of reviews.
type Result struct {
	// Failed calls got no review back, which an API server would take for an admit.
	Answered, Failed, Wrong int
	FirstProblem            error
	latencies               []time.Duration
}

// Percentile is a latency, by its rank from 0 to 100.
func (r *Result) Percentile(rank int) time.Duration {
	if len(r.latencies) == 0 {
		return 0
	}
	slices.Sort(r.latencies)
	return r.latencies[(len(r.latencies)-1)*rank/100]
}

// NewClient speaks HTTP/1.1, as an API server does to a Service, and keeps its connections.
func NewClient(trust *tls.Config) *http.Client {
	return &http.Client{Timeout: time.Minute, Transport: &http.Transport{TLSClientConfig: trust, MaxIdleConnsPerHost: 256, DisableCompression: true}}
}

// Send posts reviews in turn, on so many connections, until the context ends. Calls under way finish.
// The base URL is asked for anew for each call.
func Send(ctx context.Context, client *http.Client, baseURL func() string, connections int, reviews ...Review) *Result {
	result := &Result{}
	var mutex sync.Mutex
	var senders sync.WaitGroup
	for sender := range connections {
		senders.Go(func() {
			var answer bytes.Buffer
			for i := sender; i == sender || ctx.Err() == nil; i++ {
				r, started := reviews[i%len(reviews)], time.Now()
				err := post(client, baseURL()+r.Path, r.Body, &answer)
				took := time.Since(started)
				mutex.Lock()
				if err != nil {
					result.Failed++
				} else if result.Answered++; bytes.Contains(answer.Bytes(), []byte(`"allowed":true`)) != r.Allowed {
					result.Wrong++
					err = fmt.Errorf("%s got the wrong verdict: %.400s", r.Name, answer.Bytes())
				}
				if result.FirstProblem == nil {
					result.FirstProblem = err
				}
				result.latencies = append(result.latencies, took)
				mutex.Unlock()
			}
		})
	}
	senders.Wait()
	return result
}

func post(client *http.Client, url string, body []byte, answer *bytes.Buffer) error {
	response, err := client.Post(url, "application/json", bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer.Reset()
	if _, err := io.Copy(answer, response.Body); err != nil || response.StatusCode == http.StatusOK {
		return err
	}
	return fmt.Errorf("%s: %.200s", response.Status, answer.Bytes())
}
