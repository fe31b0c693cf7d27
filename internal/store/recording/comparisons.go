package recording

import (
	"context"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

// MeasureForComparison records a cell that the rules only compare others with. It is kept apart, since it has no answers
// with which to judge it.
func (s *recordingSession) MeasureForComparison(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	measurement, err := s.measure(ctx, cell)
	if err != nil {
		return nil, err
	}
	s.recorder.mutex.Lock()
	defer s.recorder.mutex.Unlock()
	s.current.compared, s.recorder.compared[cell] = true, s.current
	return measurement, nil
}

// MeasureForComparison gives a cell that was recorded for that, or else one that was judged.
func (s *replay) MeasureForComparison(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	if recorded := s.recording.compared[cell]; recorded != nil {
		return s.show(recorded)
	}
	return s.Measure(ctx, cell)
}
