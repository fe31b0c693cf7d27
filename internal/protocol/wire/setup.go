package wire

import (
	"github.com/koder-dev/koder-audit/contract"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
	"github.com/koder-dev/koder-audit/matrix"
)

// EncodeInfo is the answer to Start.
func EncodeInfo(info contract.Info) *pb.StartResponse {
	return &pb.StartResponse{
		Name:         text(info.Name),
		Version:      text(info.Version),
		Capabilities: each(info.Capabilities, func(c contract.Capability) string { return string(c) }),
	}
}

// DecodeInfo reverses EncodeInfo.
func DecodeInfo(reply *pb.StartResponse) contract.Info {
	return contract.Info{
		Name:         reply.GetName(),
		Version:      reply.GetVersion(),
		Capabilities: each(reply.GetCapabilities(), func(c string) contract.Capability { return contract.Capability(c) }),
	}
}

// EncodeCell flattens a cell.
func EncodeCell(cell matrix.Cell) *pb.Cell {
	return &pb.Cell{
		Viewport:     cell.Viewport.ID,
		Width:        int32(cell.Viewport.Width),
		Height:       int32(cell.Viewport.Height),
		Device:       string(cell.Viewport.Device),
		Chrome:       cell.Chrome.ID,
		ChromeKind:   string(cell.Chrome.Kind),
		ChromeInsets: encodeInsets(cell.Chrome.Insets),
		State:        cell.State,
		TextScale:    cell.TextScale,
		Variant:      string(cell.VariantName),
	}
}

// DecodeCell reverses EncodeCell.
func DecodeCell(cell *pb.Cell) matrix.Cell {
	return matrix.Cell{
		Viewport: matrix.Viewport{
			ID:     cell.GetViewport(),
			Width:  int(cell.GetWidth()),
			Height: int(cell.GetHeight()),
			Device: matrix.Device(cell.GetDevice()),
		},
		Chrome: matrix.Chrome{
			ID:     cell.GetChrome(),
			Kind:   matrix.ChromeKind(cell.GetChromeKind()),
			Insets: decodeInsets(cell.GetChromeInsets()),
		},
		State:       cell.GetState(),
		TextScale:   cell.GetTextScale(),
		VariantName: matrix.VariantName(cell.GetVariant()),
	}
}
