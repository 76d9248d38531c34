package verify

import "github.com/guardbee/guardbee/internal/render/manifests"

// allowFor notes the cluster's exceptions. A probe that one of them may explain is not a failure. That goes for
// an expired one too, because policies leave its callers to the server until it is cleared.
func (r *Report) allowFor(live *installed) {
	for _, configuration := range live.configurations {
		exception, found := manifests.ExceptionIn(configuration)
		if !found {
			continue
		}
		r.Exceptions, r.Notes = append(r.Exceptions, exception), append(r.Notes, "The cluster has "+exception.String()+": "+exception.Reason)
		for i, result := range r.Results {
			if result.Guardrail == exception.Guardrail && result.Example != "" && result.Status == Failed && (!exception.Expired || result.Form == Policy) {
				r.Results[i].Status, r.Results[i].Detail = NotChecked, "the exception "+exception.ID+" may explain this: "+result.Detail
			}
		}
	}
}
