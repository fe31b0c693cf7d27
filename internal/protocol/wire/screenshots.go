package wire

import (
	"bytes"
	"fmt"
	"image/png"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
)

const maxPictureSide = 16_384

// EncodeShot is the question of Screenshot.
func EncodeShot(session uint64, shot contract.Shot) *pb.ScreenshotRequest {
	return &pb.ScreenshotRequest{
		Session: session, Nodes: shot.Nodes, X: shot.At[geometry.X], Y: shot.At[geometry.Y], Animations: convert[int32](shot.Animations), Time: shot.Time,
	}
}

// DecodeShot reverses EncodeShot.
func DecodeShot(r *pb.ScreenshotRequest) contract.Shot {
	return contract.Shot{Nodes: r.GetNodes(), At: geometry.Point{r.GetX(), r.GetY()}, Animations: convert[int](r.GetAnimations()), Time: r.GetTime()}
}

// EncodePhoto is the answer to Screenshot.
func EncodePhoto(photo contract.Photo) *pb.ScreenshotResponse {
	return &pb.ScreenshotResponse{Png: photo.PNG, Area: EncodeRect(photo.Area), Screen: EncodeRect(photo.Screen), Nodes: encodePlacements(photo.Nodes)}
}

// DecodePhoto reads the answer to this shot.
func DecodePhoto(reply *pb.ScreenshotResponse, shot contract.Shot) (contract.Photo, error) {
	photo := contract.Photo{PNG: reply.GetPng(), Area: DecodeRect(reply.GetArea()), Screen: DecodeRect(reply.GetScreen())}
	size, err := png.DecodeConfig(bytes.NewReader(photo.PNG))
	switch {
	case err != nil:
		err = fmt.Errorf("the picture is not a PNG: %w", err)
	case max(size.Width, size.Height) > maxPictureSide:
		err = fmt.Errorf("the picture is %d×%d, and the limit is %d a side", size.Width, size.Height, maxPictureSide)
	case !photo.Area.Finite() || !photo.Screen.Finite() || photo.Area.Empty() || photo.Screen.Empty():
		err = fmt.Errorf("the picture has area %v and screen %v", photo.Area, photo.Screen)
	case !slices.Equal(reply.GetNodes().GetNodes(), shot.Nodes):
		err = fmt.Errorf("its nodes are not the %d asked about, in order", len(shot.Nodes))
	default:
		photo.Nodes, err = decodePlacements("nodes", reply.GetNodes())
	}
	return photo, err
}
