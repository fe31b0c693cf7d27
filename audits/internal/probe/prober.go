// Package probe asks a renderer what only a live surface knows. It checks the renderer's capabilities, keeps the
// answers, and holds the first error, so that a rule needs none of that.
package probe

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// Renderer is where the answers come from.
type Renderer struct {
	Info contract.Info
	// Session may be nil.
	Session contract.Session
	// Timeout bounds each question, if it is set.
	Timeout time.Duration
}

// Limit applies the timeout to one call on the session.
func (r Renderer) Limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if r.Timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, r.Timeout)
}

// ScrollResults says what real input did to scrollers. It holds for any cell, since it goes by the nodes' keys.
type ScrollResults map[scrollKey]contract.ScrollResult

type scrollKey struct {
	node    uint64
	towards geometry.Edge
}

// Prober asks about one tree. When the renderer cannot answer, each method returns its zero answer.
type Prober struct {
	ctx      context.Context
	renderer Renderer
	tree     *geometry.Tree

	details    map[geometry.NodeID]contract.Detail
	dismissals map[geometry.NodeID]contract.Dismissal
	scrolls    ScrollResults
	err        error
}

// New takes the tree that the session returned last.
func New(ctx context.Context, renderer Renderer, tree *geometry.Tree) *Prober {
	return &Prober{
		ctx: ctx, renderer: renderer, tree: tree,
		details: map[geometry.NodeID]contract.Detail{}, dismissals: map[geometry.NodeID]contract.Dismissal{}, scrolls: ScrollResults{},
	}
}

// Err is the first failure. After it no question is asked, and all that was concluded is void.
func (p *Prober) Err() error { return p.err }

// Can reports whether the renderer declares the capability.
func (p *Prober) Can(capability contract.Capability) bool { return p.renderer.Info.Can(capability) }

// Experiments reports whether the renderer can try things on the live surface.
func (p *Prober) Experiments() bool { return p.Can(contract.Experiments) }

func call[Interface, Answer any](p *Prober, needs contract.Capability, question func(context.Context, Interface) (Answer, error)) (answer Answer, answered bool) {
	session, implemented := p.renderer.Session.(Interface)
	if !implemented || p.err != nil || !p.Can(needs) {
		return answer, false
	}
	ctx, cancel := p.renderer.Limit(p.ctx)
	defer cancel()
	given, err := question(ctx, session)
	if p.err = err; err != nil {
		return answer, false
	}
	return given, true
}

// Ask puts a question for which Prober has no method.
func Ask[Question, Answer any](p *Prober, probe contract.Probe[Question, Answer], question Question) (answer Answer, answered bool) {
	return call(p, probe.Needs, func(ctx context.Context, session contract.Session) (Answer, error) {
		return probe.Ask(ctx, session, question)
	})
}

// Inspect returns one Detail for each node, whatever the renderer can do.
func (p *Prober) Inspect(nodes []geometry.NodeID, properties []string) []contract.Detail {
	if len(nodes) > 0 {
		if details, answered := call(p, contract.Inspection, func(ctx context.Context, inspector contract.Inspector) ([]contract.Detail, error) {
			return inspector.Inspect(ctx, nodes, properties)
		}); answered {
			return details
		}
	}
	details := make([]contract.Detail, len(nodes))
	for i, id := range nodes {
		name, found := p.tree.MarkOf(id, geometry.MarkName)
		if !found {
			name = fmt.Sprintf("node %d", id)
		}
		details[i] = contract.Detail{Selector: name}
	}
	return details
}

// describedAtOnce keeps each question well within the timeout.
const describedAtOnce = 1_000

// Describe is Inspect without declarations. It asks about each node once.
func (p *Prober) Describe(nodes ...geometry.NodeID) []contract.Detail {
	var unknown []geometry.NodeID
	for _, id := range nodes {
		if _, known := p.details[id]; !known {
			unknown, p.details[id] = append(unknown, id), contract.Detail{}
		}
	}
	for some := range slices.Chunk(unknown, describedAtOnce) {
		for i, detail := range p.Inspect(some, nil) {
			p.details[some[i]] = detail
		}
	}
	details := make([]contract.Detail, len(nodes))
	for i, id := range nodes {
		details[i] = p.details[id]
	}
	return details
}

// Selector names a node for a message.
func (p *Prober) Selector(id geometry.NodeID) string { return p.Describe(id)[0].Selector }

// TryScroll asks whether real input moves a node's content.
func (p *Prober) TryScroll(id geometry.NodeID, towards geometry.Edge) contract.ScrollResult {
	id = max(id, geometry.Root)
	key := scrollKey{p.tree.KeyOf(id), towards}
	result, known := p.scrolls[key]
	if !known {
		result, _ = call(p, contract.RealInput, func(ctx context.Context, prober contract.ScrollProber) (contract.ScrollResult, error) {
			return prober.TryScroll(ctx, id, towards)
		})
		p.scrolls[key] = result
	}
	return result
}

// ScrollResults gives what TryScroll has found so far.
func (p *Prober) ScrollResults() ScrollResults { return p.scrolls }

// Reuse takes the results of another cell as those of this one.
func (p *Prober) Reuse(results ScrollResults) { maps.Copy(p.scrolls, results) }

// Look scrolls a node to a point, and says which of the bars then lie over it.
func (p *Prober) Look(id geometry.NodeID, at geometry.Point, bars []geometry.NodeID) (view contract.View, answered bool) {
	return call(p, contract.HitTesting, func(ctx context.Context, looker contract.Looker) (contract.View, error) {
		return looker.Look(ctx, id, at, bars)
	})
}

// Sample reads nodes in mid-animation.
func (p *Prober) Sample(requests []contract.Take) (frames [][]contract.Pose) {
	if len(requests) > 0 {
		frames, _ = call(p, contract.Sampling, func(ctx context.Context, sampler contract.Sampler) ([][]contract.Pose, error) {
			return sampler.Sample(ctx, requests)
		})
	}
	return frames
}

// HitTest lists the nodes that take input at each point, topmost first.
func (p *Prober) HitTest(points []geometry.Point) [][]geometry.NodeID {
	stacks, _ := call(p, contract.Experiments, func(ctx context.Context, experimenter contract.Experimenter) ([][]geometry.NodeID, error) {
		return experimenter.HitTest(ctx, points)
	})
	return stacks
}

// TryReach tries to bring a hidden node into view with real input.
func (p *Prober) TryReach(attempt contract.Reach) contract.Progress {
	progress, _ := call(p, contract.Experiments, func(ctx context.Context, experimenter contract.Experimenter) (contract.Progress, error) {
		return experimenter.TryReach(ctx, attempt)
	})
	return progress
}

// TryDismiss tries to make a node go away. It asks about each node once.
func (p *Prober) TryDismiss(id geometry.NodeID, inputs ...contract.Input) contract.Dismissal {
	answer, known := p.dismissals[id]
	if !known {
		answer, _ = call(p, contract.Experiments, func(ctx context.Context, experimenter contract.Experimenter) (contract.Dismissal, error) {
			return experimenter.TryDismiss(ctx, id, inputs)
		})
		p.dismissals[id] = answer
	}
	return answer
}
