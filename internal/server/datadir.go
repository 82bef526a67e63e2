package server

import (
	"cmp"
	"path/filepath"
	"runtime"

	"github.com/fairtable/fairtable/lang"
)

// DefaultDB is the database's path in the user's data directory.
func DefaultDB(getenv func(string) string) (string, error) {
	dir := dataDir(runtime.GOOS, getenv)
	if dir == "" {
		return "", lang.Errorf("there is no home directory to keep the database in; give --db a file or a postgres:// URL", "找不到用来存放数据库的主目录；请用 --db 指定文件或 postgres:// 地址")
	}
	return filepath.Join(dir, "fairtable", "fairtable.db"), nil
}

func dataDir(system string, getenv func(string) string) string {
	// The XDG specification says to ignore a relative path.
	switch xdg, home := getenv("XDG_DATA_HOME"), getenv("HOME"); {
	case filepath.IsAbs(xdg):
		return xdg
	case system == "windows":
		return cmp.Or(getenv("LOCALAPPDATA"), getenv("APPDATA"))
	case home == "":
		return ""
	case system == "darwin":
		return filepath.Join(home, "Library", "Application Support")
	default:
		return filepath.Join(home, ".local", "share")
	}
}
