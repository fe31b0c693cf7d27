package audits

import (
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/cssaudit"
)

// checkDeclared judges the winning declaration of one property on each node. A fault that verdict returns is
// reported, or listed as an exemption if a comment allows it; an error leaves the node undecided.
func (s *scene) checkDeclared(nodes []nodeID, property string, verdict func(nodeID, *contract.Declaration, cssaudit.Env) (*fault, error)) {
	for i, detail := range s.inspect(nodes, []string{property}) {
		if len(detail.Declarations) == 0 {
			continue
		}
		declaration := &detail.Declarations[0]
		f, err := verdict(nodes[i], declaration, cssaudit.Env{
			Width: s.Page.Width(), Height: s.Page.Height(), FontSize: detail.FontSize, RootFontSize: detail.RootFontSize,
			Var: func(name string) (string, bool) {
				value, defined := declaration.Variables[name]
				return value, defined
			},
		})
		switch {
		case err != nil:
			s.undecided(nodes[i], declaration.Name+": "+declaration.Value+" could not be evaluated: "+err.Error())
		case f == nil:
		case declaration.AllowedBy != "":
			s.verdict.Exemptions = append(s.verdict.Exemptions, Exemption{
				Rule: s.rule.ID, Element: detail, Reference: declaration.AllowedBy, Declaration: declaration,
			})
		default:
			f.node, f.blame = nodes[i], declaration
			s.report(*f)
		}
	}
}
