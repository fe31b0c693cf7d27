package driverwire

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/koder-dev/koder-audit/contract"
)

// snapshots are told apart on the wire by their "kind".
type snapshots []contract.Snapshot

type formValues map[string]contract.FieldValue

var snapshotTypes = map[string]reflect.Type{}

func init() {
	for _, snapshot := range []contract.Snapshot{
		contract.TextSnapshot{}, contract.FormSnapshot{}, contract.ListSnapshot{}, contract.KanbanSnapshot{}, contract.ChartSnapshot{},
		contract.ButtonSnapshot{}, contract.SummarySnapshot{}, contract.TabsSnapshot{}, contract.DetailSnapshot{},
	} {
		snapshotTypes[snapshot.Kind()] = reflect.TypeOf(snapshot)
	}
}

// IsKind reports whether components of this name have a snapshot. All others are ignored.
func IsKind(component string) bool { return snapshotTypes[component] != nil }

// SnapshotKeys lists the keys that snapshots have on the wire.
func SnapshotKeys() []string {
	keys := []string{"kind"}
	for _, shape := range snapshotTypes {
		for _, field := range reflect.VisibleFields(shape) {
			if !field.Anonymous {
				keys = append(keys, field.Tag.Get("json"))
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (s snapshots) MarshalJSON() ([]byte, error) {
	all := make([]json.RawMessage, len(s))
	for i, snapshot := range s {
		if snapshot == nil {
			continue
		}
		fields, err := encode(snapshot)
		if err != nil {
			return nil, err
		}
		all[i] = fmt.Appendf(nil, `{"kind":%q,%s`, snapshot.Kind(), fields[1:])
	}
	return encode(all)
}

// UnmarshalJSON relies on the shape having been checked.
func (s *snapshots) UnmarshalJSON(text []byte) error {
	var all []json.RawMessage
	if err := unmarshal(text, &all); err != nil {
		return err
	}
	for _, each := range all {
		var head struct {
			Kind string `json:"kind"`
		}
		if err := unmarshal(each, &head); err != nil {
			return err
		}
		snapshot := reflect.New(snapshotTypes[head.Kind])
		if err := unmarshal(each, snapshot.Interface()); err != nil {
			return err
		}
		*s = append(*s, snapshot.Elem().Interface().(contract.Snapshot))
	}
	return nil
}

// Text is a field's value as an app holds it: 7 is "7", and a field that is not set is blank.
func Text(value contract.FieldValue) string {
	switch value := value.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}
