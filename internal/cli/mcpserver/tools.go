package mcpserver

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/koder-dev/koder-audit/internal/report"
)

type problemInput struct {
	ID string `json:"id" jsonschema:"A problem's id, from an answer of audit_page."`
}

type ruleInput struct {
	Rule string `json:"rule,omitempty" jsonschema:"A rule's id, such as viewport-overflow. Leave it out to list all rules."`
}

func (s *server) addTools(protocol *mcp.Server) error {
	schema, err := s.auditSchema()
	if err != nil {
		return err
	}
	readOnly := &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, DestructiveHint: new(false), OpenWorldHint: new(false)}
	browsing := &mcp.ToolAnnotations{
		ReadOnlyHint: !s.Limits.Submit, IdempotentHint: !s.Limits.Submit, DestructiveHint: new(s.Limits.Submit),
		OpenWorldHint: new(s.Limits.AnyHost || len(s.Limits.Origins) > 0),
	}
	mcp.AddTool(protocol, &mcp.Tool{
		Name: "audit_page", Title: "Audit a page's layout", InputSchema: schema, Annotations: browsing,
		Description: "Loads a page in a real browser at phone, tablet and desktop sizes, and finds what crosses the screen's edge, hides under " +
			"the URL bar or keyboard, overlaps, is clipped or cannot be scrolled to. Each problem comes with its element, the line of CSS " +
			"and the component to blame, and a CSS fix that was tried in the page, or else a hint marked untried. It changes no file: " +
			"make the edit yourself and call it again, and it says which problems are gone. The answer starts with PASSED, ERRORS, " +
			"WARNINGS, INCONCLUSIVE (some checks did not run or could not decide) or FAILED (the page could not be audited).",
	}, s.auditPage)
	mcp.AddTool(protocol, &mcp.Tool{
		Name: "show_problem", Title: "Show one problem", Annotations: readOnly,
		Description: "Gives one problem of an earlier audit_page in full, with a cropped picture of the fault and, if a fix was tried, " +
			"the same place after the fix. It shows the page as it was audited, and does not load it again.",
	}, s.showProblem)
	mcp.AddTool(protocol, &mcp.Tool{
		Name: "explain_rule", Title: "Explain a rule", Annotations: readOnly,
		Description: "Says what a rule finds and how to fix it, with an example that fails and one that passes.",
	}, s.explainRule)
	return nil
}

func (s *server) auditPage(ctx context.Context, call *mcp.CallToolRequest, in auditInput) (*mcp.CallToolResult, any, error) {
	request, err := in.request(s.Limits)
	var result *report.Report
	if err == nil {
		stop := reportProgress(ctx, call)
		result, err = s.audit(ctx, request)
		stop()
	}
	var a answer
	if err != nil {
		a.failed = true
		a.line("%s: nothing was audited. %s", failed, err)
		return a.result(), nil, nil
	}
	result = result.Summarized()
	a.audit(result, s.history.add(request, result), cmp.Or(in.Limit, defaultLimit), in.Pictures)
	if len(request.Steps) > 0 && !s.Limits.Submit {
		a.line("note: the steps could not submit a form or send data. A state that needs that was not reached: declare it in koder.toml, or have the user start the server with --allow-submit.")
	}
	return a.result(), nil, nil
}

const progressInterval = 5 * time.Second

// reportProgress keeps a client that asked for progress from giving up on a long audit.
func reportProgress(ctx context.Context, call *mcp.CallToolRequest) (stop func()) {
	token := call.Params.GetProgressToken()
	if token == nil {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for elapsed := time.Duration(0); ctx.Err() == nil; elapsed += progressInterval {
			_ = call.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: elapsed.Seconds(), Message: "auditing"})
			select {
			case <-time.After(progressInterval):
			case <-ctx.Done():
			}
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

func (s *server) showProblem(_ context.Context, _ *mcp.CallToolRequest, in problemInput) (*mcp.CallToolResult, any, error) {
	problem, known := s.history.find(strings.TrimSpace(in.ID))
	if !known {
		return nil, nil, fmt.Errorf("no recent audit has a problem %.40q: call audit_page, and take an id from its answer", in.ID)
	}
	var a answer
	a.problemInFull(problem)
	return a.result(), nil, nil
}

func (s *server) explainRule(_ context.Context, _ *mcp.CallToolRequest, in ruleInput) (*mcp.CallToolResult, any, error) {
	text, err := s.Explain(strings.TrimSpace(in.Rule))
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, err
}
