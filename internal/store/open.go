package store

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// Options say how a database is opened.
type Options struct {
	// Host makes this process a server of the database's matches, until Close.
	// SQLite has one at most. On PostgreSQL it is one node among any number.
	Host bool
	// Worker makes it a node that only plays tournament games. It means nothing on SQLite.
	Worker bool
	// Log, if set, is told why the database fails, at most once a second.
	Log *slog.Logger
	// Waiting is told why Open is held up, once that has lasted a few seconds. By default Log is.
	Waiting func(lang.Text)
	// OperatorHash is that of a token which every node accepts for as long as this host lives.
	OperatorHash string
}

// waiting returns how to say that the database at an address holds up its opening.
func (o Options) waiting(address string) func(lang.Text) {
	return func(why lang.Text) {
		text := lang.T("%s: %s", "%s：%s", Describe(address), why)
		if o.Waiting != nil {
			o.Waiting(text)
		} else if o.Log != nil {
			o.Log.Warn(text.EN)
		}
	}
}

// Open opens a database, and brings its tables up to date. The address is a
// postgres:// URL, or the path of an SQLite file, which is created if need be.
// Its errors name the database, and never its password.
func Open(ctx context.Context, address string, options Options) (s *Store, err error) {
	switch {
	case IsPostgres(address):
		s, err = openPostgres(ctx, address, options)
	case IsFile(address):
		s, err = openSQLite(ctx, address, options)
	default:
		return nil, errNoAddress
	}
	switch {
	case err == nil:
		return s, nil
	case errors.Is(ctx.Err(), context.Canceled): // a caller who gave up is no fault of the database
		return nil, ctx.Err()
	}
	return nil, about(address, err)
}

var errNoAddress = lang.Errorf("a database is the path of an SQLite file, or a postgres:// URL", "数据库应是 SQLite 文件的路径，或 postgres:// 开头的地址")

func newStore(e engine, address string, options Options) *Store {
	s := &Store{engine: e, address: address, log: cmp.Or(options.Log, slog.New(slog.DiscardHandler))}
	s.complaints.Interval = time.Second
	return s
}

// about has any error name its database.
func about(address string, err error) error {
	if f, failed := errors.AsType[*failure](explain(address, err)); failed {
		return f
	}
	return textfile.In(Describe(address), err)
}

// IsPostgres reports whether an address is PostgreSQL's.
func IsPostgres(address string) bool {
	return strings.HasPrefix(address, "postgres://") || strings.HasPrefix(address, "postgresql://")
}

// IsFile reports whether an address is a file's path. A mistyped URL is none, nor
// is libpq's "host=… password=…": either would put a password in a file's name.
func IsFile(address string) bool {
	has := func(mark string) bool { return strings.Contains(" "+strings.ToLower(address), mark) }
	return !slices.ContainsFunc([]string{"://", " postgres:", " postgresql:", " postgres//", " host=", " dbname=", "password="}, has)
}

// Describe returns an address fit to show. A URL loses its user and its query,
// since either may hold a password.
func Describe(address string) string {
	if IsFile(address) {
		return address
	}
	scheme, _, isURL := strings.Cut(address, "://")
	if !isURL || strings.ContainsAny(scheme, ":=") {
		return "…"
	}
	if place, ok := placeIn(address); ok {
		return scheme + "://" + place
	}
	return scheme + "://…"
}

// placeIn returns a URL's hosts and name, as libpq reads them, which net/url does
// not. It fails if a password that was not escaped may have spilled into them.
func placeIn(address string) (place string, ok bool) {
	const (
		user = `(?:[^@/?]*@)?`
		host = `(?:\[[^]@/?]*\]|[^:@/?,=]*)(?::\d*)?`
		name = `(?:/[^@?=]*)?`
	)
	_, rest, _ := strings.Cut(address, "://")
	parts := regexp.MustCompile(`^` + user + `(` + host + `(?:,` + host + `)*` + name + `)(?:\?[^@]*)?$`).FindStringSubmatch(rest)
	if parts == nil {
		return "", false
	}
	return parts[1], true
}
