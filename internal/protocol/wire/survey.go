package wire

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
)

// EncodeSurvey is the answer to Survey.
func EncodeSurvey(s contract.Survey) *pb.SurveyResponse {
	return &pb.SurveyResponse{
		Location: text(s.Location), Links: each(s.Links, text), Breakpoints: s.Breakpoints, Regime: text(s.Regime),
		Openers: s.Openers, OpenerNames: each(s.OpenerNames, text),
	}
}

// DecodeSurvey reverses EncodeSurvey.
func DecodeSurvey(reply *pb.SurveyResponse) (contract.Survey, error) {
	for _, width := range reply.GetBreakpoints() {
		if !isLength(width) {
			return contract.Survey{}, fmt.Errorf("a breakpoint lies at %g", width)
		}
	}
	if names, openers := len(reply.GetOpenerNames()), len(reply.GetOpeners()); names != 0 && names != openers {
		return contract.Survey{}, fmt.Errorf("%d names for %d openers", names, openers)
	}
	return contract.Survey{
		Location: reply.GetLocation(), Links: reply.GetLinks(), Breakpoints: reply.GetBreakpoints(), Regime: reply.GetRegime(),
		Openers: reply.GetOpeners(), OpenerNames: reply.GetOpenerNames(),
	}, nil
}
