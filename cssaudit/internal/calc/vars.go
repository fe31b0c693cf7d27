package calc

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tdewolff/parse/v2/css"

	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// mostTokens bounds the work on one value: thirty variables that each double the last would otherwise fill memory.
const mostTokens = 4096

var errTooLong = fmt.Errorf("the value is longer than %d tokens", mostTokens)

// UndefinedError is a var() with neither a value nor a fallback.
type UndefinedError struct{ Name string }

func (e *UndefinedError) Error() string { return e.Name + " is not defined and has no fallback" }

// Lookup gives the text of a custom property.
type Lookup func(name string) (value string, defined bool)

// Expand tokenizes a value and replaces each var() in it.
func Expand(value string, lookup Lookup) ([]syntax.Token, error) {
	e := expansion{lookup: lookup}
	err := e.add(syntax.Tokenize(value))
	return e.tokens, err
}

type expansion struct {
	lookup Lookup
	tokens []syntax.Token
	// open holds the properties being replaced, to catch a cycle.
	open   []string
	read   int
	spaced bool
}

func (e *expansion) add(tokens []syntax.Token) error {
	if e.read += len(tokens) + 1; e.read > mostTokens {
		return errTooLong
	}
	for len(tokens) > 0 {
		token := tokens[0]
		e.spaced = e.spaced || token.Spaced
		if token.Function() != "var" {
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
	if e.lookup == nil {
		return &UndefinedError{name}
	}
	text, defined := e.lookup(name)
	if !defined {
		return &UndefinedError{name}
	}
	value := syntax.Tokenize(text)
	if len(value) == 1 {
		switch keyword := value[0].Keyword(); keyword {
		case "initial":
			return &UndefinedError{name}
		case "inherit", "unset", "revert", "revert-layer":
			return fmt.Errorf("%s is set to %s", name, keyword)
		}
	}
	length, spaced := len(e.tokens), e.spaced
	e.open = append(e.open, name)
	err := e.add(unspaced(value))
	e.open = e.open[:len(e.open)-1]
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
