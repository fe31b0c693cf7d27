// Package indexeddb reads a login's databases, in the form in which Playwright saves them.
package indexeddb

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Database has only what the engine needs. The renderer is given the whole text.
type Database struct {
	Name    string
	Version uint64
	Stores  []Store
	// Omitted says what a renderer could not keep of it after login steps.
	Omitted string
}

// Store is an object store.
type Store struct {
	Name    string
	Records []Record
}

// Record has each of its key and value as plain JSON, or encoded if JSON cannot hold it.
type Record struct{ Key, KeyEncoded, Value, ValueEncoded any }

// Parse takes a contract.Credentials.IndexedDB, which may be empty. Its errors never quote a value.
func Parse(text string) (databases []Database, err error) {
	if text == "" {
		return nil, nil
	}
	if json.Unmarshal([]byte(text), &databases) != nil {
		return nil, errors.New("its indexedDB is not a list of databases, each with a name, a version and stores")
	}
	for _, database := range databases {
		if database.Version == 0 && database.Omitted == "" {
			return nil, fmt.Errorf("the IndexedDB database %q has no version", database.Name)
		}
	}
	return databases, nil
}

// HoldsNothing reports whether a text that Parse takes is valid, and is known to have no record.
func HoldsNothing(text string) bool {
	databases, err := Parse(text)
	return err == nil && !slices.ContainsFunc(databases, func(database Database) bool {
		return database.Omitted != "" || slices.ContainsFunc(database.Stores, func(store Store) bool { return len(store.Records) > 0 })
	})
}
