package wire

import (
	"errors"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
	"github.com/koder-dev/koder-audit/matrix"
)

// EncodeScreens is the answer to Screens.
func EncodeScreens(screens []contract.Screen) *pb.ScreensResponse {
	reply := &pb.ScreensResponse{}
	for _, screen := range screens {
		for _, chrome := range append([]matrix.Chrome{matrix.Bare}, screen.Chrome...) {
			reply.Cells = append(reply.Cells, EncodeCell(matrix.Cell{Viewport: screen.Viewport, Chrome: chrome}))
		}
	}
	return reply
}

// DecodeScreens reverses EncodeScreens.
func DecodeScreens(reply *pb.ScreensResponse) (screens []contract.Screen, err error) {
	for _, cell := range each(reply.GetCells(), DecodeCell) {
		viewport := cell.Viewport
		if viewport.ID == "" || viewport.Width <= 0 || viewport.Height <= 0 || !slices.Contains(matrix.Devices(), viewport.Device) {
			return nil, fmt.Errorf("the screen %q is %d by %d, on the device %q", viewport.ID, viewport.Width, viewport.Height, viewport.Device)
		}
		at := slices.IndexFunc(screens, func(screen contract.Screen) bool { return screen.Viewport == viewport })
		if at < 0 {
			at, screens = len(screens), append(screens, contract.Screen{Viewport: viewport})
		}
		if cell.Chrome.Kind != matrix.NoChrome {
			screens[at].Chrome = append(screens[at].Chrome, cell.Chrome)
		}
	}
	if len(screens) == 0 {
		return nil, errors.New("it lists no screen")
	}
	return screens, nil
}
