package serve

import (
	"fmt"
	"net/http"
	"time"

	"github.com/guardbee/guardbee/internal/judge/review"
)

// allowance bounds the time and memory of one review. It implements review.Allowance.
type allowance struct {
	// heavyLane holds one review at a time. Reviews that need a lot of memory take turns in it, which
	// bounds their total and leaves CPU for the others.
	heavyLane chan struct{}
	inLane    bool
	// The API server admits a request whose answer is late. So a review may wait until half of the
	// webhook's timeout, and may work until three quarters of it.
	waitUntil, workUntil time.Time
	working, extended    bool
}

// minimumWork lets a review that was kept waiting still be judged, if that is quick.
const minimumWork = 50 * time.Millisecond

var errBusy = unreadable{http.StatusTooManyRequests, "the server is busy, and this large request could not be kept waiting. Try again."}

func (h *handler) allow(arrived time.Time, timeout time.Duration) allowance {
	return allowance{heavyLane: h.heavyLane, waitUntil: arrived.Add(timeout / 2), workUntil: arrived.Add(review.WorkingTime(timeout))}
}

func (a *allowance) Continue(heavy bool) error {
	if heavy && !a.inLane {
		select {
		case a.heavyLane <- struct{}{}:
		case <-time.After(max(time.Until(a.waitUntil), time.Millisecond)):
			return fmt.Errorf("%w: %w", review.ErrLimit, errBusy)
		}
		a.inLane = true
	}
	left := time.Until(a.workUntil)
	if !a.working && left < minimumWork {
		a.workUntil, left = time.Now().Add(minimumWork), minimumWork
	}
	if a.working = true; left < 0 {
		return review.ErrTooSlow
	}
	return nil
}

// extend grants minimumWork once more, so that an exception can be tested after a rule has used up the time.
func (a *allowance) extend() {
	if !a.extended && time.Until(a.workUntil) < minimumWork {
		a.working, a.extended = false, true
	}
}

func (a *allowance) release() {
	if a.inLane {
		<-a.heavyLane
	}
}
