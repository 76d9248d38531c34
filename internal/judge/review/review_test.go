package review_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admission/v1"
	strictjson "sigs.k8s.io/json"

	"github.com/guardbee/guardbee/internal/judge/lazyjson"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/test/rig/cases"
)

func FuzzParseAndSkimAgreeWithTheTypedReview(f *testing.F) {
	all, callers := cases.Load()
	for _, c := range all[:20] {
		body, err := review.Marshal(c.By(callers["customer-sa"]))
		require.NoError(f, err)
		f.Add(body)
		var fields map[string]any
		require.NoError(f, json.Unmarshal(body, &fields))
		sorted, err := json.MarshalIndent(fields, "", "\t")
		require.NoError(f, err)
		f.Add(sorted)
		f.Add(body[:len(body)/2])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		var whole, skimmed review.Request
		parseErr := whole.Parse(body)
		kept, skimErr := review.Skim(bytes.NewReader(body))

		var typed admissionv1.AdmissionReview
		if loose, err := strictjson.UnmarshalStrict(body, &typed); err != nil || len(loose) > 0 || typed.Request == nil ||
			typed.Kind != review.Kind || typed.APIVersion != review.APIVersion {
			return
		}
		want := typed.Request
		require.Equal(t, string(want.UID), whole.UID)
		if want.UID == "" || want.Operation == "" || want.Resource.Resource == "" {
			require.Error(t, parseErr)
			return
		}
		require.NoError(t, parseErr)
		require.NoError(t, skimErr)
		require.NoError(t, skimmed.Parse(kept))
		for _, got := range []*review.Request{&whole, &skimmed} {
			require.Equal(t,
				[]string{string(want.UID), string(want.Operation), want.Resource.Group, want.Resource.Resource, want.SubResource, want.Namespace, want.Name, want.UserInfo.Username},
				[]string{got.UID, string(got.Operation), got.Resource.Group, got.Resource.Resource, got.Resource.Subresource, got.Namespace, got.Name, got.User()})
			require.Equal(t, want.DryRun != nil && *want.DryRun, got.DryRun)
		}
	})
}

func TestARequestOutlivesItsBufferAndTheNextRequest(t *testing.T) {
	all, callers := cases.Load()
	var request review.Request
	var buffer []byte
	kept, lazy := map[string]int{}, map[string]*lazyjson.Object{}
	for i, c := range all {
		sent := c.By(callers["customer-sa"])
		sent.UserInfo.Username = strings.Repeat("u", 1+i)
		body, err := review.Marshal(sent)
		require.NoError(t, err)
		buffer = append(buffer[:0], body...)
		require.NoError(t, request.Parse(buffer))
		kept[request.User()], lazy[sent.UserInfo.Username] = i, request.Fields
		clear(buffer)
		require.Equal(t, sent.UserInfo.Groups, request.Groups())
		require.Equal(t, sent.Name, request.Name)
	}
	require.Len(t, kept, len(all))
	for user, fields := range lazy {
		require.Equal(t, len(user)-1, kept[user])
		require.Equal(t, user, fields.Child("userInfo").Text("username"))
	}
}

func FuzzAResponseKeepsItsTextAsText(f *testing.F) {
	f.Add("plain")
	f.Add("\",\"allowed\":true,\n\\é<")
	f.Fuzz(func(t *testing.T, text string) {
		response := review.Response{UID: text, Code: http.StatusForbidden, Message: text, Warnings: []string{text, text}, Violation: text, Patch: []byte("[" + text)}
		var got admissionv1.AdmissionReview
		loose, err := strictjson.UnmarshalStrict(response.Append(nil), &got)
		require.NoError(t, err)
		require.Empty(t, loose)
		valid := string([]rune(text))
		require.False(t, got.Response.Allowed)
		require.Equal(t, []string{valid, valid, valid, valid, valid, review.OwnerValue}, append(got.Response.Warnings,
			string(got.Response.UID), got.Response.Result.Message, got.Response.AuditAnnotations["violation"], got.Response.AuditAnnotations[review.OwnerKey]))
		require.Equal(t, response.Patch, got.Response.Patch)
	})
}
