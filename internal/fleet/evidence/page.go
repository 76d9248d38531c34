package evidence

import (
	"io"
	"strings"

	"github.com/guardbee/guardbee/internal/report"
	"github.com/guardbee/guardbee/templates"
)

// page is what the template reads. The page's script draws all else from the Report's JSON.
type page struct {
	Report    *Report
	Protected int
	// Text is for a viewer that runs no script.
	Text string
}

// WriteHTML writes a report that has all its parts as one page, which loads nothing else.
func (r *Report) WriteHTML(out io.Writer) error {
	var text strings.Builder
	if err := report.Table(&text, r.WriteTable); err != nil {
		return err
	}
	return templates.WritePage(out, "fleet-report", page{r, r.Verification.Counts[Protected], text.String()})
}
