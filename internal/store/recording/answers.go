package recording

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"

	"github.com/koder-dev/koder-audit/contract"
)

// answer is one question to a contract.Asker, and what it said. Both are decoded JSON.
type answer struct {
	Probe    string `json:"probe"`
	Question any    `json:"question"`
	Answer   any    `json:"answer"`
}

func (s *recordingSession) Ask(ctx context.Context, probe string, question json.RawMessage) (json.RawMessage, error) {
	asker, err := probeOf[contract.Asker](s)
	if err != nil {
		return nil, err
	}
	text, err := asker.Ask(ctx, probe, question)
	if err != nil {
		return nil, err
	}
	recorded := answer{Probe: probe}
	err = errors.Join(json.Unmarshal(question, &recorded.Question), json.Unmarshal(text, &recorded.Answer))
	s.current.answers = append(s.current.answers, recorded)
	return text, err
}

func (s *replay) Ask(_ context.Context, probe string, question json.RawMessage) (json.RawMessage, error) {
	var asked any
	if err := errors.Join(s.check(), json.Unmarshal(question, &asked)); err != nil {
		return nil, err
	}
	for _, recorded := range s.current.Answers {
		if recorded.Probe == probe && reflect.DeepEqual(recorded.Question, asked) {
			return json.Marshal(recorded.Answer)
		}
	}
	return nil, unanswered("the probe %s", probe)
}

func (n *cellData) rewrittenAnswers(rewrite func(string) string) (answers []answer) {
	for _, each := range n.answers {
		answers = append(answers, answer{each.Probe, rewriteStrings(each.Question, rewrite), rewriteStrings(each.Answer, rewrite)})
	}
	return answers
}

// rewriteStrings keeps secrets out of a value whose shape is not known here.
func rewriteStrings(value any, rewrite func(string) string) any {
	switch value := value.(type) {
	case string:
		return rewrite(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = rewriteStrings(item, rewrite)
		}
		return items
	case map[string]any:
		fields := map[string]any{}
		for key, field := range value {
			fields[rewrite(key)] = rewriteStrings(field, rewrite)
		}
		return fields
	}
	return value
}
