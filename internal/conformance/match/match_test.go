package match

import (
	"encoding/json"
	"math"
	"reflect"
	"testing"
	"time"
)

type (
	key    int
	bag    []any
	object = map[string]any
	entity struct {
		Name string
		X    float64
		Next key
	}
	world struct {
		Entities map[key]entity
		Selected key
	}
)

func (bag) unordered() {}

var options = Options{
	Tolerance: DefaultTolerance, Wildcards: true,
	IDType: reflect.TypeFor[key](), IsID: At("_id", "displayedRowIds[]"),
	SetType: reflect.TypeFor[interface{ unordered() }](), IsSet: At("user.roles"),
}

func TestCompare(t *testing.T) {
	loop := object{}
	loop["self"] = loop
	noon := time.Date(2020, 1, 1, 12, 0, 0, 0, time.UTC)
	two := map[key]entity{1: {Name: "a"}, 2: {Name: "b"}}
	for name, c := range map[string]struct {
		want, got  any
		difference string
	}{
		"at the tolerance":      {1, 1.01, ""},
		"no grid":               {0.004, 0.006, ""},
		"past the tolerance":    {1, 1.011, "expected 1, got 1.011"},
		"negative zero":         {0, math.Copysign(0, -1), ""},
		"infinity":              {math.Inf(1), math.Inf(1), ""},
		"NaN":                   {math.NaN(), math.NaN(), "expected NaN, got NaN (NaN equals nothing)"},
		"large integers":        {int64(1 << 60), int64(1<<60 + 1), "expected 1152921504606846976, got 1152921504606846977"},
		"JSON number":           {1.5, json.Number("1.5"), ""},
		"number and string":     {1, "1", `expected 1, got "1"`},
		"null and empty":        {[]any{}, nil, "expected [], got null"},
		"nil and empty":         {[]int{}, []int(nil), ""},
		"time zones":            {noon, noon.In(time.FixedZone("", 3600)), ""},
		"unexported":            {struct{ a int }{1}, struct{ a int }{2}, "a: expected 1, got 2"},
		"struct and map":        {&struct{ B, A int }{1, 2}, object{"A": 2.0, "B": 1}, ""},
		"cycle":                 {loop, loop, "self: expected a value that contains itself, got a value that contains itself"},
		"missing key":           {object{"a": nil, "b": 1}, object{"b": 1}, "a: expected null, got nothing"},
		"surplus key":           {map[int]int{}, map[int]int{4: 1}, "[4]: expected nothing, got 1"},
		"list order":            {[]int{1, 2}, []int{2, 1}, "[0]: expected 1, got 2"},
		"list length":           {[]int{1}, []int{1, 2}, "[1]: expected nothing, got 2"},
		"set order":             {bag{1, 2}, []int{2, 1}, ""},
		"set by path":           {object{"user": object{"roles": []int{1, 2}}}, object{"user": object{"roles": []int{2, 1}}}, ""},
		"set of keys":           {map[key]struct{}{1: {}}, map[key]struct{}{7: {}}, ""},
		"set counts":            {bag{1, 1, 2}, bag{1, 2, 2}, "[1]: expected 1, got 2"},
		"set needs a retry":     {bag{1.008, 1}, bag{1, 1.016}, ""},
		"list and set":          {[]int{1}, bag{1}, "expected [1], got [1] (a set has no order)"},
		"wildcards":             {bag{AnyNumber, float32(AnyNumber), AnyString, 1}, bag{1, "x", 2.5, 3}, ""},
		"wildcard's type":       {AnyNumber, "1", `expected any number, got "1"`},
		"wildcard and NaN":      {AnyNumber, math.NaN(), "expected any number, got NaN (NaN equals nothing)"},
		"actual wildcard":       {1, AnyNumber, "expected 1, got -2147483520"},
		"wildcard for an id":    {map[key]key{1: AnyNumber, 2: 0}, map[key]key{5: 0, 6: 5}, ""},
		"renamed":               {world{two, 1}, world{map[key]entity{8: {Name: "b"}, 9: {Name: "a"}}, 9}, ""},
		"wrong reference":       {world{two, 1}, world{two, 2}, "Selected: expected id 1, got id 2 (expected id 1 is paired with actual id 1)"},
		"no id is not an id":    {world{two, 0}, world{two, 2}, "Selected: expected no id, got id 2"},
		"shared id":             {[]key{1, 2}, []key{7, 7}, "[1]: expected id 2, got id 7 (actual id 7 is paired with expected id 1)"},
		"missing entity":        {two, map[key]entity{5: {Name: "a"}}, `[2]: expected id 2: {Name: "b", Next: no id, X: 0}, got nothing`},
		"closest entity":        {two, map[key]entity{5: {Name: "b", X: 2}, 6: {Name: "a", X: 1}}, "[1].X: expected 0, got 1"},
		"empty string is no id": {object{"_id": "a"}, object{"_id": ""}, `_id: expected id "a", got ""`},
		"wrong link": {
			map[key]entity{1: {Name: "a", Next: 2}, 2: {Name: "b"}, 3: {Name: "c"}},
			map[key]entity{4: {Name: "a", Next: 6}, 5: {Name: "b"}, 6: {Name: "c"}},
			"[1].Next: expected id 2, got id 6 (expected id 2 is paired with actual id 5)",
		},
	} {
		got := ""
		if d := Compare(c.want, c.got, options); d != nil {
			got = d.String()
		}
		if got != c.difference {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.difference)
		}
	}
}

func TestZeroOptionsAreExact(t *testing.T) {
	for _, c := range [][2]any{{1, 1.001}, {AnyNumber, 1}, {AnyString, "a"}, {key(1), key(2)}} {
		if Compare(c[0], c[1], Options{}) == nil {
			t.Errorf("%v matched %v", c[0], c[1])
		}
	}
}

func TestBijectionLastsAndSurvivesFailure(t *testing.T) {
	kept := options
	kept.IDs = new(Bijection)
	maxShown := func(ids ...any) object { return object{"displayedRowIds": ids} }
	for i, step := range []struct {
		want, got any
		match     bool
	}{
		{[]object{{"_id": "a"}, {"_id": "b"}}, []object{{"_id": "x"}, {"_id": "y"}}, true},
		{maxShown("b", "a"), maxShown("y", "x"), true},
		{maxShown("c", "b"), maxShown("z", "x"), false},
		{maxShown("c"), maxShown("w"), true},
		{maxShown("d"), maxShown("w"), false},
		{object{"not_id": "a"}, object{"not_id": "x"}, false},
	} {
		if d := Compare(step.want, step.got, kept); (d == nil) != step.match {
			t.Errorf("step %d: difference %v", i, d)
		}
	}
}
