package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"time"
)

// A file is named with slashes, from its folder.
type file struct {
	name       string
	data       []byte
	executable bool
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// modified is every packed file's time, since a real one would differ between runs.
var modified = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// pack makes the kind of archive that the target opens with no other tool.
func pack(t target, version string, files []file) (file, error) {
	write := writeTarGz
	if t.os == "windows" {
		write = writeZip
	}
	var out bytes.Buffer
	err := write(&out, t.folderName(version)+"/", files)
	return file{name: t.archiveName(version), data: out.Bytes()}, err
}

func writeTarGz(out io.Writer, prefix string, files []file) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		err := archive.WriteHeader(&tar.Header{Name: prefix + f.name, Size: int64(len(f.data)), Mode: int64(f.mode()), ModTime: modified})
		if err == nil {
			_, err = archive.Write(f.data)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func writeZip(out io.Writer, prefix string, files []file) error {
	archive := zip.NewWriter(out)
	for _, f := range files {
		header := &zip.FileHeader{Name: prefix + f.name, Method: zip.Deflate, Modified: modified}
		header.SetMode(f.mode())
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.data)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
