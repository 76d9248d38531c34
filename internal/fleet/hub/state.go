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
	// Adopted are another system's sets, from a takeover that an earlier release began.
	Adopted []syncset.Set `json:"adopted,omitempty"`

	// Version is the ConfigMap's resourceVersion.
	Version string `json:"-"`
}

const stateKey = "state.json.gz"

// stored is State as it is saved. Rings and releases share most resources and patches, so each is saved once, and
// the sets refer to it by index. Earlier releases saved patches in place.
type stored struct {
	State
	Resources []string `json:"resources"`
	Patches   []string `json:"patches,omitempty"`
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
	s, indexes := stored{State: state}, map[*[]string]map[string]int{}
	indexes[&s.Resources], indexes[&s.Patches] = map[string]int{}, map[string]int{}
	indexIn := func(texts *[]string, text string) string {
		if _, known := indexes[texts][text]; !known {
			indexes[texts][text], *texts = len(*texts), append(*texts, text)
		}
		return strconv.Itoa(indexes[texts][text])
	}
	for _, list := range s.lists() {
		*list = slices.Clone(*list)
		for i := range *list {
			set := &(*list)[i]
			*set = syncset.Bare(*set)
			set.Spec.Resources, set.Spec.Patches = slices.Clone(set.Spec.Resources), slices.Clone(set.Spec.Patches)
			for j, resource := range set.Spec.Resources {
				set.Spec.Resources[j].Raw = []byte(indexIn(&s.Resources, string(resource.Raw)))
			}
			for j, patch := range set.Spec.Patches {
				set.Spec.Patches[j].Patch = indexIn(&s.Patches, patch.Patch)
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
			if !s.restore(set) {
				return State{}, fmt.Errorf("the set %s refers to no resource or patch", set.Name)
			}
		}
	}
	return s.State, nil
}

// restore replaces a set's indexes with what they refer to.
func (s *stored) restore(set syncset.Set) (complete bool) {
	complete = true
	at := func(texts []string, index string) string {
		if i, err := strconv.Atoi(index); err == nil && i >= 0 && i < len(texts) {
			return texts[i]
		}
		complete = false
		return ""
	}
	for i, resource := range set.Spec.Resources {
		set.Spec.Resources[i].Raw = []byte(at(s.Resources, string(resource.Raw)))
	}
	for i := 0; len(s.Patches) > 0 && i < len(set.Spec.Patches); i++ {
		set.Spec.Patches[i].Patch = at(s.Patches, set.Spec.Patches[i].Patch)
	}
	return complete
}
