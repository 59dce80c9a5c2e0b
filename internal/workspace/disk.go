package workspace

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// MaxFileSize is the size of the largest file that is read.
const MaxFileSize = 16 << 20

var (
	errTooLarge   = errors.New("the file is larger than the limit of 16 MiB")
	errNotRegular = errors.New("it is not a regular file")
)

// disk is the file system under a folder. Unlike os.DirFS it never waits on a pipe, and it takes names that are
// not UTF-8.
type disk string

func (d disk) full(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

func (d disk) Open(name string) (fs.File, error) {
	if !filepath.IsLocal(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	file, err := os.OpenFile(d.full(name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: Cause(err)}
	}
	return file, nil
}

func (d disk) ReadDir(name string) ([]fs.DirEntry, error) {
	if !filepath.IsLocal(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	return os.ReadDir(d.full(name))
}

func (d disk) Stat(name string) (fs.FileInfo, error) {
	if !filepath.IsLocal(name) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrInvalid}
	}
	return os.Stat(d.full(name))
}

// ReadFile reads a regular file of at most MaxFileSize, and refuses any other without reading it.
func ReadFile(files fs.FS, name string) ([]byte, error) {
	if quick, ok := files.(wholeReader); ok {
		return quick.readWhole(name)
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return readRegular(name, file, info.Mode().IsRegular(), info.Size())
}

type wholeReader interface {
	readWhole(name string) ([]byte, error)
}

func readRegular(name string, file io.Reader, isRegular bool, size int64) ([]byte, error) {
	switch {
	case !isRegular:
		return nil, &fs.PathError{Op: "read", Path: name, Err: errNotRegular}
	case size > MaxFileSize:
		return nil, &fs.PathError{Op: "read", Path: name, Err: errTooLarge}
	}
	data := make([]byte, size)
	n, err := io.ReadFull(file, data)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, &fs.PathError{Op: "read", Path: name, Err: Cause(err)}
	}
	return data[:n], nil
}

// ReadOutside reads a file of at most MaxFileSize that the user named, which may be a pipe.
func ReadOutside(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(file, MaxFileSize+1)); err != nil {
		return nil, err
	}
	if data.Len() > MaxFileSize {
		return nil, &fs.PathError{Op: "read", Path: name, Err: errTooLarge}
	}
	return data.Bytes(), nil
}

// Cause strips the operation and the path from a file error, for messages that name the file themselves.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
