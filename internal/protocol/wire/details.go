package wire

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
)

// EncodeDetails is the answer to Inspect.
func EncodeDetails(details []contract.Detail) *pb.InspectResponse {
	return &pb.InspectResponse{Details: each(details, func(d contract.Detail) *pb.Detail {
		return &pb.Detail{
			Selector: text(d.Selector), Id: text(d.ID), Text: text(d.Text), Kind: text(d.Kind), Rigid: d.Rigid,
			FontSize: d.FontSize, RootFontSize: d.RootFontSize, Declarations: each(d.Declarations, encodeDeclaration),
			Within: d.Within,
		}
	})}
}

// DecodeDetails reads the answer to a question about so many nodes.
func DecodeDetails(reply *pb.InspectResponse, nodes int) ([]contract.Detail, error) {
	if count := len(reply.GetDetails()); count != nodes {
		return nil, fmt.Errorf("%d details for %d nodes", count, nodes)
	}
	for i, detail := range reply.GetDetails() {
		if em, rem := detail.GetFontSize(), detail.GetRootFontSize(); !isLength(em) || !isLength(rem) {
			return nil, fmt.Errorf("detail %d has font size %g and root font size %g", i, em, rem)
		}
		for _, d := range detail.GetDeclarations() {
			if d.GetLine() < 0 || d.GetColumn() < 0 {
				return nil, fmt.Errorf("detail %d has a declaration at line %d, column %d", i, d.GetLine(), d.GetColumn())
			}
		}
	}
	return each(reply.GetDetails(), func(d *pb.Detail) contract.Detail {
		return contract.Detail{
			Selector: d.GetSelector(), ID: d.GetId(), Text: d.GetText(), Kind: d.GetKind(), Rigid: d.GetRigid(),
			FontSize: d.GetFontSize(), RootFontSize: d.GetRootFontSize(), Declarations: each(d.GetDeclarations(), decodeDeclaration),
			Within: d.GetWithin(),
		}
	}), nil
}

func encodeDeclaration(d contract.Declaration) *pb.Declaration {
	return &pb.Declaration{
		Property: text(d.Property), Name: text(d.Name), Value: text(d.Value), Variables: texts(d.Variables),
		Url: text(d.URL), Line: int32(d.Line), Column: int32(d.Column), AllowedBy: text(d.AllowedBy),
	}
}

func decodeDeclaration(d *pb.Declaration) contract.Declaration {
	return contract.Declaration{
		Property: d.GetProperty(), Name: d.GetName(), Value: d.GetValue(), Variables: d.GetVariables(),
		URL: d.GetUrl(), Line: int(d.GetLine()), Column: int(d.GetColumn()), AllowedBy: d.GetAllowedBy(),
	}
}
