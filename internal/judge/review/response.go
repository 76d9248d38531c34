package review

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The audit annotation on every response, which fleets search their logs for.
const (
	OwnerKey   = "owner"
	OwnerValue = "srep-managed-webhook"
)

// The URL paths that are followed by the names of several guardrails, as in /all/NAME/NAME. At the second,
// policies have answered already, so the server only counts, logs and annotates. The third runs their mutations.
const (
	GroupPath  = "/all/"
	CountPath  = "/count/"
	MutatePath = "/mutate/"
)

// ExceptionPath is followed by an exception's ID. There the server admits, and warns with the Confirmation if it has that exception.
const ExceptionPath = "/exception/"

// Confirmation says that the server has an exception, with this end.
func Confirmation(id, until string) string {
	return "the exception " + id + " is in force until " + until
}

// Response is the answer to a Request.
type Response struct {
	UID string
	// Code is 0 for an admit, and otherwise the HTTP status that the API server's client will see.
	Code     int
	Message  string
	Warnings []string
	// Violation is what audit mode records in the audit log.
	Violation string
	Patch     []byte
}

var reasons = map[int]metav1.StatusReason{
	http.StatusBadRequest:            metav1.StatusReasonBadRequest,
	http.StatusForbidden:             metav1.StatusReasonForbidden,
	http.StatusRequestEntityTooLarge: metav1.StatusReasonRequestEntityTooLarge,
	http.StatusTooManyRequests:       metav1.StatusReasonTooManyRequests,
	http.StatusInternalServerError:   metav1.StatusReasonInternalError,
}

// Append writes the response as an AdmissionReview.
func (r *Response) Append(out []byte) []byte {
	out = append(out, `{"kind":"`+Kind+`","apiVersion":"`+APIVersion+`","response":{"uid":`...)
	out = appendText(out, r.UID)
	if r.Code == 0 {
		out = append(out, `,"allowed":true`...)
	} else {
		out = strconv.AppendInt(append(out, `,"allowed":false,"status":{"status":"Failure","code":`...), int64(r.Code), 10)
		out = appendText(append(out, `,"reason":`...), string(reasons[r.Code]))
		out = append(appendText(append(out, `,"message":`...), r.Message), '}')
	}
	if len(r.Warnings) > 0 {
		out = append(out, `,"warnings":[`...)
		for _, warning := range r.Warnings {
			out = append(appendText(out, warning), ',')
		}
		out[len(out)-1] = ']'
	}
	if len(r.Patch) > 0 {
		out = append(base64.StdEncoding.AppendEncode(append(out, `,"patchType":"JSONPatch","patch":"`...), r.Patch), '"')
	}
	out = append(out, `,"auditAnnotations":{"`+OwnerKey+`":"`+OwnerValue+`"`...)
	if r.Violation != "" {
		out = appendText(append(out, `,"violation":`...), r.Violation)
	}
	return append(out, "}}}\n"...)
}

func appendText(out []byte, text string) []byte {
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(text) // A string always encodes.
			return append(out, quoted...)
		}
	}
	return append(append(append(out, '"'), text...), '"')
}
