package cli_test

import (
	"database/sql"
	"errors"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// TestAServerOutlivesTheFaultsOfItsFile has each refuse a move, and the same move succeed once it is gone.
func TestAServerOutlivesTheFaultsOfItsFile(t *testing.T) {
	t.Parallel()
	b := newBoard(serveJSON(t, ""))
	path := b.at.DB
	check := func(errs ...error) {
		t.Helper()
		if err := errors.Join(errs...); err != nil {
			t.Fatal(err)
		}
	}
	other, err := sql.Open("sqlite", path+"?_pragma=busy_timeout(5000)")
	check(err)
	defer other.Close()
	other.SetMaxOpenConns(1)
	run := func(statement string) error {
		_, err := other.Exec(statement)
		return err
	}

	// The log may grow by half a page, so a commit is torn.
	log, err := os.Stat(path + "-wal")
	check(err)
	var unlimited unix.Rlimit
	check(unix.Getrlimit(unix.RLIMIT_FSIZE, &unlimited), unix.Prlimit(b.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(log.Size()) + 2048, Max: unlimited.Max}, nil))
	b.refuses("cannot read or write its disk")
	b.refuses("cannot read or write its disk")
	b.want(b.tokens[0], "/api/v1/matches/"+b.room+"/state", "", `"move_number":1`)
	check(unix.Prlimit(b.Process.Pid, unix.RLIMIT_FSIZE, &unlimited, nil))
	found(t, `^200`, b.move())

	check(run(`begin immediate`))
	b.refuses("is locked by another program")
	check(run(`rollback`))
	found(t, `^200`, b.move())

	check(os.Rename(path, path+".away"))
	b.refuses("was deleted or replaced")
	check(os.Rename(path+".away", path))
	found(t, `^200`, b.move())

	// The damage is to a table that no move needs.
	var page int64
	check(other.QueryRow(`select rootpage from sqlite_schema where name = 'menus_by_age'`).Scan(&page), run(`pragma wal_checkpoint(truncate)`), other.Close())
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	check(err)
	defer file.Close()
	sound := make([]byte, 8)
	_, readErr := file.ReadAt(sound, (page-1)*4096)
	_, writeErr := file.WriteAt([]byte("scribble"), (page-1)*4096)
	check(readErr, writeErr)
	found(t, "is damaged", b.get("/api/v1/menus"))
	found(t, "is damaged", b.get("/healthz"))
	b.refuses("is damaged")
	_, err = file.WriteAt(sound, (page-1)*4096)
	check(err)
	await(t, "200 ", b.move)
	found(t, `"demo"`, b.get("/api/v1/menus"))

	b.holdsWhatItAcknowledged(path)
	found(t, `the database failed.*`+path+`: the database cannot read or write its disk`, b.stderr.String())
}
