package review

import (
	"fmt"
	"time"

	"github.com/guardbee/guardbee/internal/judge/lazyjson"
)

// ErrLimit marks a review that was well formed but asked for more than it may have.
var ErrLimit = lazyjson.ErrLimit

// ErrTooSlow ends a review whose verdict would come after the API server has given up.
var ErrTooSlow = fmt.Errorf("%w: the rule would not finish within the webhook's timeout", ErrLimit)

// Allowance is asked now and then, while a review is read and judged, whether that may go on.
type Allowance = lazyjson.Allowance

// WorkingTime is how long a review may take, so that its verdict beats the API server's timeout.
func WorkingTime(timeout time.Duration) time.Duration { return timeout * 3 / 4 }

// Limit sets the allowance for the review that has just been parsed.
func (r *Request) Limit(allowance Allowance) { r.document.Allowance = allowance }

// Allowance is what Limit has set, or nil.
func (r *Request) Allowance() Allowance { return r.document.Allowance }
