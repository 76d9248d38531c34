// Command mcvw stands in for the server of managed-cluster-validating-webhooks. Like that server, it
// knows only its own paths, has no probes, and on SIGTERM stops listening at once.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os/signal"
	"syscall"
)

func main() {
	certificate, key := flag.String("tlscert", "", ""), flag.String("tlskey", "", "")
	flag.Parse()
	http.HandleFunc("/namespace-validation", answer)
	http.HandleFunc("/imagecontentpolicies-validation", answer)
	terminated, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	server := &http.Server{Addr: ":5000"}
	go func() { log.Print(server.ListenAndServeTLS(*certificate, *key)) }()
	<-terminated.Done()
	log.Print(server.Shutdown(context.Background()))
}

func answer(w http.ResponseWriter, r *http.Request) {
	var review struct {
		Request struct{ UID, Name string }
	}
	if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview",
		"response": {"uid": %q, "allowed": %t, "status": {"message": "namespace-validation refuses this name"}}}`, review.Request.UID, review.Request.Name != "com")
}
