package store

import (
	"context"
	"database/sql"
	"errors"
	"runtime"
	"sync"
)

// These bound how long the first write of a batch waits for the others.
const (
	maxBatch  = 256
	maxYields = 3
)

// A writer commits all the writes that are waiting as one transaction, so that
// they share one sync of the disk. SQLite allows only one writer anyway.
type writer struct {
	db       *sql.DB
	conn     *sql.Conn
	prepared map[string]*sql.Stmt

	jobs    chan job
	closing chan struct{}
	running sync.WaitGroup
}

type job struct {
	write func(*tx) error
	done  chan error
}

func newWriter(db *sql.DB) (*writer, error) {
	conn, err := db.Conn(context.Background())
	if err != nil {
		return nil, err
	}
	w := &writer{db: db, conn: conn, prepared: map[string]*sql.Stmt{}, jobs: make(chan job), closing: make(chan struct{})}
	w.running.Go(w.run)
	return w, nil
}

func (w *writer) write(fn func(*tx) error) error {
	j := job{fn, make(chan error, 1)}
	select {
	case w.jobs <- j:
		return <-j.done
	case <-w.closing:
		return sql.ErrConnDone
	}
}

func (w *writer) run() {
	for {
		select {
		case first := <-w.jobs:
			w.settle(w.gather(first))
		case <-w.closing:
			return
		}
	}
}

// gather lets whoever is ready to run go first, since they may be about to write
// too. On an idle server nobody is, so that costs no time.
func (w *writer) gather(first job) []job {
	batch := []job{first}
	for yields := 0; len(batch) < maxBatch; {
		select {
		case j := <-w.jobs:
			batch = append(batch, j)
		default:
			if yields++; yields > maxYields {
				return batch
			}
			runtime.Gosched()
		}
	}
	return batch
}

// settle commits a batch. A job that fails is told so, and the rest go again
// without it.
func (w *writer) settle(batch []job) {
	for len(batch) > 0 {
		failed, err := w.commit(batch)
		if failed < 0 {
			for _, j := range batch {
				j.done <- err
			}
			return
		}
		batch[failed].done <- err
		batch = append(batch[:failed], batch[failed+1:]...)
	}
}

// commit returns the index of the job at fault, or -1 if none is.
func (w *writer) commit(batch []job) (failed int, err error) {
	t := &tx{context.Background(), w}
	defer func() {
		if err != nil {
			_ = t.exec("rollback") // fails only if the database has rolled back already
		}
	}()
	if err := t.exec("begin immediate"); err != nil {
		return -1, err
	}
	for i, j := range batch {
		if err := j.write(t); err != nil {
			return i, err
		}
	}
	return -1, t.exec("commit")
}

func (w *writer) close() error {
	close(w.closing)
	w.running.Wait()
	for _, statement := range w.prepared {
		statement.Close()
	}
	return errors.Join(w.conn.Close(), w.db.Close())
}

func (w *writer) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	statement, err := w.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}

func (w *writer) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, err := w.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args...)
}

func (w *writer) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if statement, known := w.prepared[query]; known {
		return statement, nil
	}
	statement, err := w.conn.PrepareContext(ctx, query)
	if err == nil {
		w.prepared[query] = statement
	}
	return statement, err
}
