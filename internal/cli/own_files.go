package cli

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// OwnFiles are those that a command writes itself, and that it must not take for a change or a page.
type OwnFiles struct {
	reports []string
	// streams are the files that standard output and standard error are redirected to.
	streams []fs.FileInfo
}

// OwnFiles gives the reports' files, and those behind the streams.
func (o *Outputs) OwnFiles(streams ...io.Writer) (own OwnFiles) {
	outputs, _ := o.list()
	for _, out := range outputs {
		if out.file != "" {
			own.reports = append(own.reports, out.file, out.place())
		}
	}
	for _, stream := range streams {
		if file, isFile := stream.(*os.File); isFile {
			if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
				own.streams = append(own.streams, info)
			}
		}
	}
	return own
}

// Hold reports whether a path is one of them, or the temporary file that replaceFile writes first.
func (own OwnFiles) Hold(path string) bool {
	name := filepath.Base(path)
	isReport := func(report string) bool {
		isNamed := name == filepath.Base(report) || strings.HasPrefix(name, ".tmp-"+filepath.Base(report))
		folder, err := os.Stat(filepath.Dir(report))
		return isNamed && err == nil && isFileAt(filepath.Dir(path), folder)
	}
	return slices.ContainsFunc(own.reports, isReport) || slices.ContainsFunc(own.streams, func(stream fs.FileInfo) bool { return isFileAt(path, stream) })
}

func isFileAt(path string, file fs.FileInfo) bool {
	found, err := os.Stat(path)
	return err == nil && os.SameFile(found, file)
}
