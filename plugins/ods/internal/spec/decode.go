package spec

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
)

// List is an array whose errors name the index.
type List[T any] []T

// UnmarshalJSON implements json.Unmarshaler.
func (l *List[T]) UnmarshalJSON(text []byte) error {
	var items []json.RawMessage
	if err := json.Unmarshal(text, &items); err != nil {
		return err
	}
	*l = make([]T, len(items))
	for i, item := range items {
		if err := decodeAt(fmt.Sprintf("[%d]", i), item, &(*l)[i]); err != nil {
			return err
		}
	}
	return nil
}

// Object is a map that keeps the order of its keys, and whose errors name the key.
type Object[T any] struct {
	Keys   []string
	Values map[string]T
}

// Set adds a new key at the end.
func (o *Object[T]) Set(key string, value T) {
	if o.Values == nil {
		o.Values = map[string]T{}
	}
	if !o.Has(key) {
		o.Keys = append(o.Keys, key)
	}
	o.Values[key] = value
}

// Has reports whether the key is set.
func (o Object[T]) Has(key string) bool {
	_, found := o.Values[key]
	return found
}

// All goes through the keys in order.
func (o Object[T]) All() iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for _, key := range o.Keys {
			if !yield(key, o.Values[key]) {
				return
			}
		}
	}
}

// Clone is shallow.
func (o Object[T]) Clone() Object[T] { return Object[T]{slices.Clone(o.Keys), maps.Clone(o.Values)} }

// UnmarshalJSON implements json.Unmarshaler.
func (o *Object[T]) UnmarshalJSON(text []byte) error {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(text, &members); err != nil {
		return err
	}
	// The text is known to be valid by now, and is read again only for its order.
	decoder := json.NewDecoder(bytes.NewReader(text))
	_, _ = decoder.Token()
	for decoder.More() {
		token, _ := decoder.Token()
		key, _ := token.(string)
		_ = decoder.Decode(new(json.RawMessage))
		var value T
		if err := decodeAt(key, members[key], &value); err != nil {
			return err
		}
		o.Set(key, value)
	}
	return nil
}

func decodeAt(step string, text []byte, into any) error {
	err := json.Unmarshal(text, into)
	if mismatch, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		mismatch.Field = step + "." + mismatch.Field
	}
	return err
}

// Lenient is a setting that an app can run without. One of the wrong type counts as absent.
type Lenient[T any] struct{ Value T }

// UnmarshalJSON implements json.Unmarshaler.
func (l *Lenient[T]) UnmarshalJSON(text []byte) error {
	var value T
	if json.Unmarshal(text, &value) == nil {
		l.Value = value
	}
	return nil
}

// Scalar is a string that may have been written as a number or a boolean.
type Scalar string

// UnmarshalJSON implements json.Unmarshaler.
func (s *Scalar) UnmarshalJSON(text []byte) error {
	if text[0] == '{' || text[0] == '[' {
		return json.Unmarshal(text, new(string))
	}
	var value any
	err := json.Unmarshal(text, &value)
	*s = Scalar(Text(value))
	return err
}

// Text is a JSON value as a form would hold it.
func Text(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	text, _ := json.Marshal(value)
	return string(text)
}

// UnmarshalJSON takes a page's id for a map that has only a default.
func (s *StartPage) UnmarshalJSON(text []byte) error {
	if text[0] == '{' {
		return s.Object.UnmarshalJSON(text)
	}
	var id string
	err := json.Unmarshal(text, &id)
	s.Set("default", id)
	return err
}

// UnmarshalJSON takes a bare name for a field.
func (f *Field) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		return json.Unmarshal(text, &f.Name)
	}
	type plain Field
	return json.Unmarshal(text, (*plain)(f))
}

var kinds = []string{"text", "form", "list", "kanban", "chart", "button", "summary", "tabs", "detail"}

// UnmarshalJSON leaves a component of an unknown kind empty, whatever else it holds.
func (c *Component) UnmarshalJSON(text []byte) error {
	var head struct{ Component string }
	if err := json.Unmarshal(text, &head); err != nil {
		return err
	}
	// A missing kind is left for the check to name.
	if c.Unknown = head.Component != "" && !slices.Contains(kinds, head.Component); c.Unknown {
		return nil
	}
	type plain Component
	return json.Unmarshal(text, (*plain)(c))
}
