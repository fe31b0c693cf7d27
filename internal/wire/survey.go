package wire

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	pb "github.com/koder-dev/koder-audit/internal/surfacepb"
)

// EncodeSurvey is the answer to Survey.
func EncodeSurvey(s contract.Survey) *pb.SurveyResponse {
	return &pb.SurveyResponse{
		Location: text(s.Location), Links: each(s.Links, text), Breakpoints: s.Breakpoints, Regime: text(s.Regime),
		Openers: s.Openers,
	}
}

// DecodeSurvey reverses EncodeSurvey.
func DecodeSurvey(reply *pb.SurveyResponse) (contract.Survey, error) {
	for _, width := range reply.GetBreakpoints() {
		if !isLength(width) {
			return contract.Survey{}, fmt.Errorf("a breakpoint lies at %g", width)
		}
	}
	return contract.Survey{
		Location: reply.GetLocation(), Links: reply.GetLinks(), Breakpoints: reply.GetBreakpoints(), Regime: reply.GetRegime(),
		Openers: reply.GetOpeners(),
	}, nil
}
