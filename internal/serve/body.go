package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/guardbee/guardbee/internal/judge/review"
)

const (
	// MaxBody is larger than any real review, which holds at most two 3 MiB objects that JSON escaping can make six times larger.
	MaxBody = 40 << 20
	// smallBody is the largest review that never waits for memory.
	smallBody = 64 << 10
	// copyBytes is how much is read at a time.
	copyBytes = 4 << 10
	// maxBytesInFlight bounds the memory of all larger reviews together.
	maxBytesInFlight = MaxBody + 1

	// bodyTimeout is the longest that any API server waits for a webhook.
	bodyTimeout = 30 * time.Second
	// A large body holds memory that others are waiting for. So after slowBodyGrace it must arrive at
	// minBytesPerSecond, or it is judged without its objects.
	slowBodyGrace     = time.Second
	minBytesPerSecond = 4 << 20
)

// unreadable is why a review's objects were not read, with the status that the caller should see.
type unreadable struct {
	code int
	why  string
}

func (u unreadable) Error() string { return u.why }

var (
	errTooLarge = unreadable{http.StatusRequestEntityTooLarge, fmt.Sprintf("the review is larger than the limit of %d MiB. Make the object smaller.", MaxBody>>20)}
	errBroken   = unreadable{http.StatusBadRequest, "the body was incomplete, or arrived too slowly. Try again."}
)

// body is a review's text.
type body struct {
	text string
	// missing says why text lacks the objects or is cut short.
	missing error

	inFlight *semaphore.Weighted
	held     int64
}

func (h *handler) readBody(w http.ResponseWriter, r *http.Request, started, waitUntil time.Time) body {
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(started.Add(bodyTimeout)) // Only a closed connection refuses, and then reading fails.
	var b body
	size := r.ContentLength
	switch {
	case size > MaxBody:
		return skim(r.Body, errTooLarge)
	case size < 0:
		if b.fill(r.Body, smallBody+1); len(b.text) <= smallBody {
			return b
		}
		size = MaxBody + 1 // The length was not declared, so reserve the maximum.
	case size <= smallBody:
		b.fill(r.Body, size)
		return b
	}

	rest := b.thenRelease(r.Body)
	if !h.reserve(r.Context(), size, waitUntil) {
		return skim(rest, errBusy)
	}
	b = body{inFlight: h.inFlight, held: size}
	b.fill(&pacedReader{Reader: rest, connection: connection, started: time.Now()}, size)
	if b.missing == nil && len(b.text) <= MaxBody {
		return b
	}
	_ = connection.SetReadDeadline(started.Add(bodyTimeout))
	if b.missing == nil {
		return skim(b.thenRelease(rest), errTooLarge)
	}
	return skim(b.thenRelease(rest), errBusy)
}

// thenRelease returns a reader of the complete review. It gives up the body's memory once it has read past it.
func (b body) thenRelease(rest io.Reader) io.Reader {
	return io.MultiReader(strings.NewReader(b.text), releaser{&b}, rest)
}

type releaser struct{ *body }

func (r releaser) Read([]byte) (int, error) {
	r.release()
	return 0, io.EOF
}

func (h *handler) reserve(ctx context.Context, size int64, until time.Time) bool {
	if h.inFlight.TryAcquire(size) {
		return true
	}
	ctx, cancel := context.WithDeadline(context.WithoutCancel(ctx), until)
	defer cancel()
	return h.inFlight.Acquire(ctx, size) == nil
}

// fill reads up to size bytes.
func (b *body) fill(from io.Reader, size int64) {
	var text strings.Builder
	text.Grow(int(size))
	_, err := io.CopyBuffer(&text, io.LimitReader(from, size), make([]byte, min(size+1, copyBytes)))
	b.text = text.String()
	// A body that merely ends early is left for the parser to notice.
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		b.missing = errBroken
	}
}

// skim reads a review without keeping its objects. It reads to the end, because a client that cannot
// finish writing sees a failed call.
func skim(from io.Reader, why error) body {
	text, err := review.Skim(from)
	_, _ = io.Copy(io.Discard, from)
	if err != nil && errors.Is(why, errBusy) {
		why = errBroken
	}
	return body{text: string(text), missing: why}
}

func (b *body) release() {
	b.text = ""
	if b.held > 0 {
		b.inFlight.Release(b.held)
	}
}

// pacedReader moves the connection's deadline on as bytes arrive.
type pacedReader struct {
	io.Reader
	connection *http.ResponseController
	started    time.Time
	read, next int
}

func (p *pacedReader) Read(into []byte) (int, error) {
	if p.read >= p.next {
		p.next = p.read + minBytesPerSecond/4
		_ = p.connection.SetReadDeadline(p.started.Add(slowBodyGrace + time.Duration(p.read)*time.Second/minBytesPerSecond))
	}
	n, err := p.Reader.Read(into)
	p.read += n
	return n, err
}
