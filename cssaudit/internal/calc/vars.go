package calc

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tdewolff/parse/v2/css"

	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// maxTokens bounds the work on one value: thirty variables that each double the last would otherwise fill memory.
const maxTokens = 4096

var errTooLong = fmt.Errorf("the value is longer than %d tokens", maxTokens)

// UndefinedError is a var() with neither a value nor a fallback.
type UndefinedError struct{ Name string }

func (e *UndefinedError) Error() string { return e.Name + " is not defined and has no fallback" }

// Scope holds the custom properties of an element.
type Scope interface {
	// Property gives the text of one, and the scope that set it, which is where a var() in that text is looked up.
	Property(name string) (value string, home Scope, defined bool)
}

// Lookup is a Scope in which every property is the element's own. It may be nil.
type Lookup func(name string) (value string, defined bool)

// Property calls the function.
func (l Lookup) Property(name string) (value string, home Scope, defined bool) {
	if l != nil {
		value, defined = l(name)
	}
	return value, l, defined
}

// Expand tokenizes a value and replaces each var() in it.
func Expand(value string, scope Scope) ([]syntax.Token, error) {
	tokens, err := Tokenize(value)
	if err != nil || !slices.ContainsFunc(tokens, isVar) {
		return tokens, err
	}
	e := expansion{scope: scope}
	err = e.add(tokens)
	return e.tokens, err
}

// Tokenize refuses a value that is too long to evaluate.
func Tokenize(value string) ([]syntax.Token, error) {
	tokens := syntax.TokenizeUpTo(value, maxTokens)
	if len(tokens) == maxTokens {
		return nil, errTooLong
	}
	return tokens, nil
}

func isVar(token syntax.Token) bool { return token.Function() == "var" }

type expansion struct {
	scope  Scope
	tokens []syntax.Token
	// open holds the properties being replaced, to catch a cycle.
	open   []string
	read   int
	spaced bool
}

func (e *expansion) add(tokens []syntax.Token) error {
	if e.read += len(tokens) + 1; e.read > maxTokens {
		return errTooLong
	}
	for len(tokens) > 0 {
		token := tokens[0]
		e.spaced = e.spaced || token.Spaced
		if !isVar(token) {
			token.Spaced, e.spaced = e.spaced, false
			e.tokens, tokens = append(e.tokens, token), tokens[1:]
			continue
		}
		var call []syntax.Token
		call, tokens = syntax.Component(tokens)
		if err := e.replace(syntax.Inside(call)); err != nil {
			return err
		}
	}
	return nil
}

func (e *expansion) replace(arguments []syntax.Token) error {
	hasFallback := len(arguments) > 1
	if len(arguments) == 0 || arguments[0].Type != css.CustomPropertyNameToken ||
		hasFallback && arguments[1].Type != css.CommaToken {
		return invalid("var() takes a --name and an optional fallback")
	}
	name := arguments[0].Text
	err := e.addProperty(name)
	if undefined := (*UndefinedError)(nil); hasFallback && errors.As(err, &undefined) {
		return e.add(unspaced(arguments[2:]))
	}
	return err
}

// addProperty adds nothing when it fails, so that a fallback can take its place.
func (e *expansion) addProperty(name string) error {
	if slices.Contains(e.open, name) {
		return fmt.Errorf("%s is defined in terms of itself", name)
	}
	text, home, defined := e.scope.Property(name)
	if !defined {
		return &UndefinedError{name}
	}
	value, err := Tokenize(text)
	if err != nil {
		return err
	}
	if len(value) == 1 {
		switch keyword := value[0].Keyword(); keyword {
		case "initial":
			return &UndefinedError{name}
		case "inherit", "unset", "revert", "revert-layer":
			return fmt.Errorf("%s is set to %s", name, keyword)
		}
	}
	length, spaced, scope := len(e.tokens), e.spaced, e.scope
	e.open, e.scope = append(e.open, name), home
	err = e.add(unspaced(value))
	e.open, e.scope = e.open[:len(e.open)-1], scope
	if err != nil {
		e.tokens, e.spaced = e.tokens[:length], spaced
	}
	return err
}

// unspaced trims the leading white space, which is no part of a property's value.
func unspaced(tokens []syntax.Token) []syntax.Token {
	if len(tokens) > 0 {
		tokens[0].Spaced = false
	}
	return tokens
}
