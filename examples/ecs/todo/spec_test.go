package todo_test

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/scenarios/model"
)

type State struct {
	Todos    map[model.ID]Todo
	Selected model.ID
	HideDone bool
}

type Todo struct {
	Title, Owner string
	Rank         int
	Done         bool
}

// Notifier is the service's double. Calls are recorded at SendFunc, as "Send".
type Notifier struct {
	SendFunc func(event, title string) error
}

func (n Notifier) Send(event, title string) error { return n.SendFunc(event, title) }

func sent(event, title string) model.Call {
	return model.Call{Method: "Send", Args: []any{event, title}}
}

const milk, bread, tea, unknown model.ID = 30, 10, 20, 1

var shopping = map[model.ID]Todo{
	milk:  {Title: "Milk", Rank: 1},
	bread: {Title: "Bread", Rank: 2, Done: true},
	tea:   {Title: "Tea", Rank: 5, Done: true, Owner: "peer-1"},
}

func withShopping(s *State) { s.Todos, s.Selected = shopping, bread }

var spec = model.Spec[State]{
	Default: State{Todos: map[model.ID]Todo{}},
	Samples: map[string]State{"shopping": {Todos: shopping, Selected: tea, HideDone: true}},
	Actions: map[string]model.Step[State]{
		"add": add, "toggle": toggle, "remove": remove, "clearDone": clearDone, "claim": claim,
	},
	Derivations: map[string]model.Derivation[State]{"visible": visible, "selected": selected, "remaining": remaining},
}

type addArgs struct {
	Title    string
	Notifier Notifier `model:"service"`
}

var add = model.NewStep(func(s *State, args addArgs) error {
	added := Todo{Title: strings.TrimSpace(args.Title), Rank: 1}
	if added.Title == "" {
		return errors.New("a to-do needs a title")
	}
	var last model.ID
	for id, other := range s.Todos {
		last, added.Rank = max(last, id), max(added.Rank, other.Rank+1)
	}
	s.Todos[last+1] = added
	return args.Notifier.Send("added", added.Title)
}, []model.Case[State, addArgs]{
	{
		Name: "appends", Before: withShopping, Args: addArgs{Title: "Jam"},
		After:   func(s *State) { s.Todos[99] = Todo{Title: "Jam", Rank: 6} },
		Effects: map[string]any{"Notifier": []model.Call{sent("added", "Jam")}},
	},
	{
		Name: "trims", Args: addArgs{Title: " Jam "},
		After: func(s *State) { s.Todos[99] = Todo{Title: "Jam", Rank: model.AnyNumber} },
	},
	{Name: "refuses a blank", Args: addArgs{Title: " "}, Throws: "needs a title"},
	{
		Name: "fails offline", Throws: model.AnyString,
		Args: addArgs{"Jam", Notifier{func(string, string) error { return errors.New("offline") }}},
	},
})

type toggleArgs struct{ Todo model.ID }

var toggle = model.NewStep(func(s *State, args toggleArgs) error {
	if todo, exists := s.Todos[args.Todo]; exists {
		todo.Done = !todo.Done
		s.Todos[args.Todo] = todo
	}
	return nil
}, []model.Case[State, toggleArgs]{
	{
		Name: "finishes", Before: withShopping, Args: toggleArgs{milk},
		After: func(s *State) { s.Todos[milk] = Todo{Title: "Milk", Rank: 1, Done: true} },
	},
	{
		Name: "reopens", Before: withShopping, Args: toggleArgs{bread},
		After: func(s *State) { s.Todos[bread] = Todo{Title: "Bread", Rank: 2} },
	},
	{Name: "ignores an unknown id", Before: withShopping, Args: toggleArgs{unknown}},
})

type removeArgs struct {
	Todo     model.ID
	Notifier Notifier `model:"service"`
}

func removeTodo(s *State, args removeArgs) error {
	todo, exists := s.Todos[args.Todo]
	if !exists {
		return nil
	}
	delete(s.Todos, args.Todo)
	if s.Selected == args.Todo {
		s.Selected = 0
	}
	return args.Notifier.Send("removed", todo.Title)
}

var remove = model.NewStep(removeTodo, []model.Case[State, removeArgs]{
	{
		Name: "deletes", Before: withShopping, Args: removeArgs{Todo: milk},
		After:   func(s *State) { delete(s.Todos, milk) },
		Effects: map[string]any{"Notifier": []model.Call{sent("removed", "Milk")}},
	},
	{
		Name: "deselects", Before: withShopping, Args: removeArgs{Todo: bread},
		After: func(s *State) { delete(s.Todos, bread); s.Selected = 0 },
	},
	{
		Name: "ignores an unknown id", Before: withShopping, Args: removeArgs{Todo: unknown},
		Effects: map[string]any{"Notifier": []model.Call{}},
	},
})

type clearArgs struct {
	Notifier Notifier `model:"service"`
}

var clearDone = model.NewStep(func(s *State, args clearArgs) (err error) {
	for id, todo := range s.Todos {
		if todo.Done {
			err = errors.Join(err, removeTodo(s, removeArgs{id, args.Notifier}))
		}
	}
	return err
}, []model.Case[State, clearArgs]{{
	Name: "keeps the open ones", Before: withShopping,
	After:   func(s *State) { s.Todos, s.Selected = map[model.ID]Todo{milk: shopping[milk]}, 0 },
	Effects: map[string]any{"Notifier": model.Set[model.Call]{sent("removed", "Tea"), sent("removed", "Bread")}},
}})

type claimArgs struct {
	Todo model.ID
	User string `model:"ambient"`
}

var claim = model.NewStep(func(s *State, args claimArgs) error {
	todo, exists := s.Todos[args.Todo]
	if todo.Owner != "" && todo.Owner != args.User {
		return errors.New("already claimed by " + todo.Owner)
	}
	if exists {
		todo.Owner = args.User
		s.Todos[args.Todo] = todo
	}
	return nil
}, []model.Case[State, claimArgs]{
	{
		Name: "takes a free one", Before: withShopping, Args: claimArgs{milk, "peer-2"},
		After: func(s *State) { s.Todos[milk] = Todo{Title: "Milk", Rank: 1, Owner: "peer-2"} },
	},
	{Name: "keeps its own", Before: withShopping, Args: claimArgs{tea, "peer-1"}},
	{Name: "refuses another's", Before: withShopping, Args: claimArgs{tea, "peer-2"}, Throws: "claimed by peer-1"},
})

var visible = model.NewDerivation(func(s State) []Todo {
	all := slices.SortedFunc(maps.Values(s.Todos), func(a, b Todo) int { return a.Rank - b.Rank })
	return slices.DeleteFunc(all, func(todo Todo) bool { return s.HideDone && todo.Done })
}, []model.DerivationCase[State, []Todo]{
	{Name: "by rank", Input: withShopping, Value: []Todo{shopping[milk], shopping[bread], shopping[tea]}},
	{Name: "filtered", Input: func(s *State) { s.Todos, s.HideDone = shopping, true }, Value: []Todo{shopping[milk]}},
})

var selected = model.NewDerivation(func(s State) *Todo {
	if todo, exists := s.Todos[s.Selected]; exists {
		return &todo
	}
	return nil
}, []model.DerivationCase[State, *Todo]{
	{Name: "one", Input: withShopping, Value: new(shopping[bread])},
	{Name: "none"},
})

var remaining = model.NewDerivation(func(s State) (open int) {
	for _, todo := range s.Todos {
		if !todo.Done {
			open++
		}
	}
	return open
}, []model.DerivationCase[State, int]{{Name: "counts the open ones", Input: withShopping, Value: 1}})
