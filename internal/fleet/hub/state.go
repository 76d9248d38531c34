package hub

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/pkg/syncset"
)

// State is the progress of a fleet's rollouts. It is stored on the hub, so that a run can be resumed or undone.
type State struct {
	// Release identifies the sets that the last run was for.
	Release string `json:"release"`
	// Unfinished is true from a run's first write until its last ring has passed.
	Unfinished bool `json:"unfinished,omitempty"`
	// Target describes Release for people.
	Target string `json:"target,omitempty"`
	// Halted is why the last run halted, if it did.
	Halted string `json:"halted,omitempty"`
	// Existing has, for each cluster, the causes of the failures that it had before the run.
	Existing map[string][]string `json:"existing,omitempty"`
	// Passed are the rings that have received Release, soaked, and passed verification.
	Passed []string `json:"passed,omitempty"`
	// Answered are the clusters that Hive could reach when Release came to their ring, sorted.
	Answered []string `json:"answered,omitempty"`
	// Previous is the last release that reached every ring. It is the rollback target.
	Previous []syncset.Set `json:"previous,omitempty"`
	// Journal is the sets that a run is writing. While it is not empty, the hub may have only some of them.
	Journal []syncset.Set `json:"journal,omitempty"`
	// Overlapping is true while Journal, or else the hub, has the first half of a turn, which clusters may still lack.
	Overlapping bool `json:"overlapping,omitempty"`
	// Adopted are another system's sets as they were, until the takeover is over.
	Adopted []syncset.Set `json:"adopted,omitempty"`
	// Unretired are the clusters that may still have objects from Adopted.
	Unretired []string `json:"unretired,omitempty"`

	// Version is the ConfigMap's resourceVersion.
	Version string `json:"-"`
}

const stateKey = "state.json.gz"

// stored is State as it is saved. Rings and releases share most resources, so each is saved once, and
// the sets refer to it by index.
type stored struct {
	State
	Resources []string `json:"resources"`
}

func (s *stored) lists() []*[]syncset.Set {
	return []*[]syncset.Set{&s.Previous, &s.Journal, &s.Adopted}
}

func (p Place) configMaps() string { return "/api/v1/namespaces/" + p.Namespace + "/configmaps" }

// State reads a fleet's state, which is empty if there has been no run.
func (h *Hub) State(ctx context.Context, place Place) (State, error) {
	configMap, err := get[corev1.ConfigMap](ctx, h, place.configMaps(), place.name())
	if apierrors.IsNotFound(err) {
		return State{}, nil
	}
	var state State
	if err == nil {
		state, err = decodeState(configMap.BinaryData[stateKey])
	}
	if err != nil {
		return State{}, fmt.Errorf("cannot read the ConfigMap %s/%s: %w", place.Namespace, place.name(), err)
	}
	state.Version = configMap.ResourceVersion
	return state, nil
}

// Save replaces the version of the state that was read, and updates its Version.
func (l *Lock) Save(ctx context.Context, state *State) error {
	packed, err := encodeState(*state)
	if err != nil {
		return err
	}
	if err := l.Renew(ctx); err != nil {
		return err
	}
	saved, err := put(ctx, l.hub, l.place.configMaps(), &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Name: l.place.name(), ResourceVersion: state.Version}, BinaryData: map[string][]byte{stateKey: packed}})
	if err != nil {
		return fmt.Errorf("cannot write the ConfigMap %s/%s: %w", l.place.Namespace, l.place.name(), err)
	}
	state.Version = saved.ResourceVersion
	return nil
}

func encodeState(state State) ([]byte, error) {
	s, indexes := stored{State: state}, map[string]int{}
	for _, list := range s.lists() {
		*list = slices.Clone(*list)
		for i := range *list {
			set := &(*list)[i]
			*set = syncset.Bare(*set)
			set.Spec.Resources = slices.Clone(set.Spec.Resources)
			for j, resource := range set.Spec.Resources {
				text := string(resource.Raw)
				if _, known := indexes[text]; !known {
					indexes[text], s.Resources = len(s.Resources), append(s.Resources, text)
				}
				set.Spec.Resources[j].Raw = []byte(strconv.Itoa(indexes[text]))
			}
		}
	}
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(zipper).Encode(s), zipper.Close()); err != nil {
		return nil, err
	}
	if packed.Len() > corev1.MaxSecretSize {
		return nil, fmt.Errorf("the two releases take %d KiB compressed, over a ConfigMap's limit of 1024 KiB", packed.Len()>>10)
	}
	return packed.Bytes(), nil
}

func decodeState(packed []byte) (State, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return State{}, err
	}
	var s stored
	if err := json.NewDecoder(io.LimitReader(unzipped, syncset.MaxFileBytes)).Decode(&s); err != nil {
		return State{}, err
	}
	for _, list := range s.lists() {
		for _, set := range *list {
			for i, resource := range set.Spec.Resources {
				index, err := strconv.Atoi(string(resource.Raw))
				if err != nil || index < 0 || index >= len(s.Resources) {
					return State{}, fmt.Errorf("the set %s refers to no resource", set.Name)
				}
				set.Spec.Resources[i].Raw = []byte(s.Resources[index])
			}
		}
	}
	return s.State, nil
}
