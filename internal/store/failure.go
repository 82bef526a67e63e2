package store

import (
	"context"
	"errors"
	"strings"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

// A trouble is something that can be wrong with a database. Its zero value is none.
type trouble struct {
	what   lang.Text // for anybody; it follows "the database"
	advice lang.Text // for whoever runs it
}

var (
	unreachable = trouble{lang.T("cannot be reached", "无法连接"),
		lang.T("Check that it is running, and its host, port and sslmode", "请确认它已启动，并检查主机、端口和 sslmode")}
	slow = trouble{lang.T("did not answer in time", "没有及时响应"),
		lang.T("Check its load, its locks and the network", "请检查它的负载、锁和网络")}
	overloaded = trouble{lang.T("is out of connections or memory", "的连接数或内存已耗尽"),
		lang.T("Give it more, or give it less work", "请为它增加资源，或减少负载")}
	full = trouble{lang.T("has run out of disk space", "所在的磁盘已满"),
		lang.T("Free some space; nothing needs restarting", "请腾出空间，无需重启")}
	diskFailed = trouble{lang.T("cannot read or write its disk", "无法读写磁盘"),
		lang.T("Check the disk, its free space, and any quota or limit on a file's size", "请检查磁盘、剩余空间，以及配额或文件大小限制")}
	cannotOpen = trouble{lang.T("cannot be opened", "无法打开"),
		lang.T("Check that it is a file, and the permissions of it and its folder", "请确认它是一个文件，并检查它和所在目录的权限")}
	locked = trouble{lang.T("is locked by another program", "被另一个程序锁住了"),
		lang.T("End that program's transaction, or close it", "请结束那个程序的事务，或关闭它")}
	damaged = trouble{lang.T("is damaged, or is not a database", "已损坏，或根本不是数据库"),
		lang.T("Check the path, or restore a backup", "请检查路径，或从备份恢复")}
	moved = trouble{lang.T("was deleted or replaced while in use", "在使用中被删除或替换了"),
		lang.T("Put the file back, or restart Fairtable", "请把文件放回原处，或重启 Fairtable")}
	readOnly = trouble{lang.T("is read-only", "是只读的"),
		lang.T("Fairtable must write to it: check its permissions, and that it is no standby", "Fairtable 需要写入：请检查权限，并确认它不是只读备库")}
	missing = trouble{lang.T("does not exist", "不存在"),
		lang.T("Create it first, with createdb", "请先用 createdb 创建它")}
	badLogin = trouble{lang.T("refuses the user or the password", "拒绝了这个用户名或密码"),
		lang.T("Check them in the URL or in PGPASSWORD, and check pg_hba.conf", "请检查地址或 PGPASSWORD 中的用户名和密码，以及 pg_hba.conf")}
	noRights = trouble{lang.T("does not give this user the rights that Fairtable needs", "没有给这个用户 Fairtable 所需的权限"),
		lang.T("Make the user its owner", "请把该用户设为数据库的所有者")}
)

// A failure is the database's own, and no fault of the query. Its message is for
// logs and the command line. A server's callers get the fault that it wraps.
type failure struct {
	database string
	trouble
	cause error
}

func (f *failure) Error() string { return f.Text().EN }

func (f *failure) Text() lang.Text {
	cause := strings.Join(strings.Fields(f.cause.Error()), " ") // pgx gives a line to each address that it tried
	return lang.T("%s: the database %s. %s (%s)", "%s：数据库%s。%s（%s）", f.database, f.what, f.advice, cause)
}

func (f *failure) Unwrap() []error {
	return []error{f.cause, fault.New(fault.Unavailable, fault.StoreDown,
		"the server's database %s, so this call may or may not have taken effect. Try again soon; a move sent again with the same move_number is never played twice",
		"服务器的数据库%s，这次调用不确定是否已生效。请稍后重试；用同一个 move_number 重发的动作不会被走两次", f.what)}
}

// explain makes a failure of an error that is the database's, and returns any other as it is.
func explain(address string, err error) error {
	if _, done := errors.AsType[*failure](err); done || err == nil {
		return err
	}
	diagnose := diagnoseSQLite
	if IsPostgres(address) {
		diagnose = diagnosePostgres
	}
	if found := diagnose(err); found != (trouble{}) {
		return &failure{Describe(address), found, err}
	}
	return err
}

// Explain is for the errors of work done through [Store.Pool]. If the database
// failed, it logs the cause and returns a fault of code [fault.StoreDown].
func (s *Store) Explain(err error) error {
	if err == nil {
		return nil
	}
	err = explain(s.address, err)
	if f, failed := errors.AsType[*failure](err); failed {
		s.complaints.Do(func() { s.log.Error("the database failed", "error", f) })
	}
	return err
}

// explainRead does not blame the database for a caller who gave up.
func (s *Store) explainRead(ctx context.Context, err error) error {
	if err != nil && errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}
	return s.Explain(err)
}
