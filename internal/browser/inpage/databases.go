package inpage

import (
	_ "embed"
	"encoding/json"
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
)

//go:embed sensor/databases.js
var databasesSensor string

// DatabaseRestorer defines restoreDatabases alone, for a document that does not have Script.
//
//go:embed page/databases_restore.js
var DatabaseRestorer string

// DatabaseScripts restore the target's IndexedDB at the start of each document. They run as VariantScripts do, and
// are empty if it has none.
func DatabaseScripts(target contract.Target) (sensor, start string) {
	if target.Credentials.IndexedDB == "" {
		return "", ""
	}
	args, _ := json.Marshal([]string{Origin(target.Location), target.Credentials.IndexedDB})
	return withProxying(databasesSensor), fmt.Sprintf("if (window === top) koder.restoreDatabases(...%s);", args)
}

// CheckRestored takes what restoreDatabases gave.
func CheckRestored(problem string) error {
	if problem == "" {
		return nil
	}
	return fmt.Errorf("%s: log in and save the storage state again", problem)
}
