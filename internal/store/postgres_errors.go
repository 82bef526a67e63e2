package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
)

// postgresTroubles are by SQLSTATE, or else by its first two characters.
var postgresTroubles = map[string]trouble{
	"08": unreachable, "57": unreachable, "25P03": unreachable,
	"57014": slow, "55P03": slow, "40": slow,
	"53": overloaded, "53100": full, "58": diskFailed,
	"XX001": damaged, "XX002": damaged,
	"25006": readOnly, "3D000": missing, "28": badLogin, "42501": noRights,
}

func diagnosePostgres(err error) trouble {
	if state := sqlState(err); state != "" {
		if found, known := postgresTroubles[state]; known {
			return found
		}
		return postgresTroubles[state[:min(2, len(state))]]
	}
	is := func(target error) bool { return errors.Is(err, target) }
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[net.Error](err)
	switch {
	case is(context.Canceled):
	case connecting:
		return unreachable
	case is(context.DeadlineExceeded) || is(sql.ErrTxDone) || pgconn.Timeout(err): // a transaction is rolled back when its time is up
		return slow
	case network || slices.ContainsFunc([]error{io.EOF, io.ErrUnexpectedEOF, driver.ErrBadConn, pgconn.ErrConnClosed}, is):
		return unreachable
	}
	return trouble{}
}

func sqlState(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Code
	}
	return ""
}
