// Package surfacepb is generated from contract/surface.proto and contract/driver.proto.
package surfacepb

//go:generate protoc -I ../../.. --go_out=../../.. --go_opt=module=github.com/koder-dev/koder-audit --go-grpc_out=../../.. --go-grpc_opt=module=github.com/koder-dev/koder-audit contract/surface.proto contract/driver.proto
