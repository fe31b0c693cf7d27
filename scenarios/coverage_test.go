package scenarios_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/koder-dev/koder-audit/internal/conformance"
	"github.com/koder-dev/koder-audit/plugins/ods/terminal"
	"github.com/koder-dev/koder-audit/scenarios"
)

// schemaKeys are the names of all keys in ODS's schema at 154b676.
var schemaKeys = strings.Fields(`
	action admin adminOverride aggregate align appIcon appName auth base cardFields chartType color colorMap column columns component
	computedFields confirm content countEquals countMax countMin currency dataSource dataSources default defaultRole defaultSort density
	direction displayAs displayMap displayVariant elevation emphasis enabled equals expression favicon field fields filter filterable form
	format formula fromField fromForm function guest header headerStyle help hideWhen icon id label labelField labels linkField logo mapsTo
	matchField max menu message method min minLength mode multiUser multiUserOnly name nameField notEquals onClick onEnd onRowTap optionLabels
	options optionsFrom overrides overview ownerField ownership page pages parentDataSource pattern placeholder populateForm preserveFields
	readOnly recordSource required resetValues roles rowActions rowColorField rowColorMap searchable seedData selfRegistration settings size
	sortable source sourceDataSource startPage statusField styleHint summary tabs target targetDataSource theme title titleField toggle tour
	type url user validation value valueField values variant visible visibleWhen withData`)

const (
	looks      = "it decides only how something looks, which ODS leaves to each renderer"
	loadedUser = "it applies to a user who is logged in before the app loads, and a mount starts with a guest"
)

// uncheckedKeys are those that a renderer could ignore and still pass, each with the reason.
var uncheckedKeys = map[string]string{
	"styleHint": looks, "variant": looks, "emphasis": looks, "color": looks, "icon": looks, "align": looks, "size": looks, "density": looks,
	"elevation": looks, "appIcon": looks, "displayVariant": looks, "colorMap": looks, "rowColorField": looks, "rowColorMap": looks,
	"admin": loadedUser, "user": loadedUser, "guest": loadedUser,
	"multiUserOnly":    "it opens a setup wizard, which is each renderer's own",
	"selfRegistration": "it adds a link to the login screen, which is each renderer's own",
	"method":           "ODS's renderers do not enforce it for a local data source",
}

type object = map[string]any

func walk(value any, visit func(object)) {
	switch value := value.(type) {
	case object:
		visit(value)
		for _, member := range value {
			walk(member, visit)
		}
	case []any:
		for _, element := range value {
			walk(element, visit)
		}
	}
}

func parse(t *testing.T, text []byte) (value object) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// A key counts as checked only if some scenario fails when the renderer does not see it.
func TestEachKeyOfTheSchemaIsCheckedOrHasAReason(t *testing.T) {
	runner, err := conformance.Open(t.Context(), conformance.InProcess("terminal", terminal.New()), conformance.Options{Timeout: timeout})
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	for _, key := range schemaKeys {
		isNoticed := func(scenario scenarios.Scenario) bool {
			spec, name := scenario.Spec(), []byte(`"`+key+`":`)
			scenario.Spec = func() json.RawMessage { return bytes.ReplaceAll(spec, name, []byte(`"unseen":`)) }
			return bytes.Contains(spec, name) && runner.Run(t.Context(), scenario).Status == conformance.Failed
		}
		if checked, reason := slices.ContainsFunc(scenarios.All(), isNoticed), uncheckedKeys[key]; checked == (reason != "") {
			t.Errorf("%s: checked is %t, and the reason for not checking it is %q", key, checked, reason)
		}
	}
}

// On PocketBase, ODS cannot seed a data source that has no fields.
func TestDataSourcesHaveFieldsInAllAppsButOne(t *testing.T) {
	without := map[any]bool{}
	for _, scenario := range scenarios.All() {
		app := parse(t, scenario.Spec())
		walk(app["dataSources"], func(source object) {
			if fields, _ := source["fields"].([]any); source["url"] != nil && len(fields) == 0 {
				without[app["appName"]] = true
			}
		})
	}
	if !maps.Equal(without, map[any]bool{"Jottings": true}) {
		t.Errorf("these have a data source with no fields: %v", without)
	}
}

func TestTheAppsAndTheKeysFitTheSchemaOfODS(t *testing.T) {
	path := cmp.Or(os.Getenv("KODER_ODS_SCHEMA"), "../../shared/ods/ods-schema.json")
	text, err := os.ReadFile(path)
	if err != nil {
		t.Skip("set KODER_ODS_SCHEMA to Specification/ods-schema.json in a checkout of ODS")
	}
	keys := object{}
	walk(parse(t, text), func(rule object) {
		properties, _ := rule["properties"].(object)
		maps.Copy(keys, properties)
	})
	if names := slices.Sorted(maps.Keys(keys)); !slices.Equal(names, schemaKeys) {
		t.Errorf("the schema's keys are %q", names)
	}
	schema, err := jsonschema.NewCompiler().Compile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, scenario := range scenarios.All() {
		if err := schema.Validate(parse(t, scenario.Spec())); err != nil && scenario.Name != "page/ignores-unknown-components-and-actions" {
			t.Errorf("%s: %.600s", scenario.Name, err)
		}
	}
}
