package benchmark

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// A line of a stored run has one of Run, Task and Attempt. Lines are only added.
type line struct {
	Format  string   `json:"format,omitempty"` // with Run
	Run     *header  `json:"run,omitempty"`
	Task    *task    `json:"task,omitempty"`
	Attempt *Attempt `json:"attempt,omitempty"`
}

// A file is where a run grows. It is not touched until there is something to add.
type file struct {
	path string
	out  *os.File
	end  ending
}

// An ending is how far a file's lines are whole.
type ending struct {
	at      int64
	torn    bool // what follows is half a line, which a crash left
	unended bool // the last line is whole, but has no line break
}

// Open returns the run that is stored at path, or an empty one if there is no
// such file. Whatever is added to it is stored there.
func Open(path string) (*Run, error) {
	r, end := NewRun(), ending{}
	in, err := os.Open(path)
	if err == nil {
		defer in.Close()
		end, err = r.read(in)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, textfile.In(path, err)
	}
	r.file = &file{path: path, end: end}
	return r, nil
}

// Read returns a stored run, to be scored.
func Read(in io.Reader) (*Run, error) {
	r := NewRun()
	_, err := r.read(in)
	if err == nil && !r.Begun() {
		err = errNoRun
	}
	return r, err
}

var errNoRun = lang.Errorf("this is not a benchmark run, which is the file that --run names", "这不是基准测试的运行记录（即 --run 指定的文件）")

func (r *Run) read(in io.Reader) (end ending, err error) {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, textfile.MaxSize)
	lines.Split(keepingBreaks)
	for number := 1; lines.Scan(); number++ {
		text := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		ended := bytes.HasSuffix(lines.Bytes(), []byte("\n"))
		if !ended && r.Begun() && !json.Valid(text) {
			return ending{at: end.at, torn: true}, lines.Err()
		}
		if err := r.take(text); errors.Is(err, errNoRun) {
			return end, err
		} else if err != nil {
			return end, lang.Errorf("line %d: %v", "第 %d 行：%v", number, err)
		}
		end = ending{at: end.at + int64(len(lines.Bytes())), unended: !ended}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return end, lang.Errorf("a line is longer than %d MiB", "有一行超过了 %d MiB", textfile.MaxSize>>20)
	}
	return end, lines.Err()
}

func keepingBreaks(data []byte, atEOF bool) (int, []byte, error) {
	advance, _, err := bufio.ScanLines(data, atEOF)
	if advance == 0 {
		return 0, nil, err
	}
	return advance, data[:advance], err
}

// take keeps the first of two lines about the same thing.
func (r *Run) take(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	var l line
	switch err := json.Unmarshal(text, &l); {
	case l.Format != "" && l.Format != RunFormat && bytes.Contains(text, []byte(`"benchmark-run/`)):
		return lang.Errorf("format: %s", "format：%s", strictjson.OtherFormat(l.Format, RunFormat))
	case !r.Begun() && (l.Format != RunFormat || l.Run == nil):
		return errNoRun
	case err != nil:
		return lang.Errorf("is damaged (%v); delete the line to have it made again", "已损坏（%v）；删除这一行即可重做", err)
	case l.Run != nil:
		if err := r.admit(*l.Run); err != nil {
			return err
		}
		r.headers = append(r.headers, *l.Run)
	case l.Task != nil && l.Task.Menu != nil && l.Task.Task != nil:
		if err := l.Task.Menu.Validate(); err != nil {
			return err
		}
		r.tasks[l.Task.TaskID] = cmp.Or(r.tasks[l.Task.TaskID], l.Task)
		return l.Task.Task.Validate(l.Task.Menu)
	case l.Attempt == nil || l.Attempt.Plan == nil:
		return lang.Errorf("is not a whole run, task or attempt", "不是完整的 run、task 或 attempt")
	case r.tasks[l.Attempt.TaskID] == nil || !r.Whole().covers(l.Attempt.AttemptID):
		return lang.Errorf("no earlier line has this attempt's task, agent or trial", "前面各行里没有这次作答的任务、智能体或轮次")
	default:
		r.attempts[l.Attempt.AttemptID] = cmp.Or(r.attempts[l.Attempt.AttemptID], l.Attempt)
	}
	return nil
}

// write adds a line with one write, so that a crash tears only the last.
func (r *Run) write(l line) error {
	if r.file == nil {
		return nil
	}
	text, err := json.Marshal(l)
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	// A model's answer was paid for, so it is made to outlast a power cut too.
	return textfile.In(r.file.path, r.file.add(append(text, '\n'), l.Attempt != nil && l.Attempt.Usage != nil))
}

func (f *file) add(text []byte, durably bool) (err error) {
	if f.out == nil {
		if f.end.torn {
			if err := os.Truncate(f.path, f.end.at); err != nil {
				return err
			}
		}
		if f.out, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644); err != nil {
			return err
		}
		if f.end.unended {
			text = append([]byte("\n"), text...)
		}
	}
	if _, err = f.out.Write(text); err == nil && durably {
		err = f.out.Sync()
	}
	return err
}

// Close closes the run's file, if it has one.
func (r *Run) Close() error {
	if r.file == nil || r.file.out == nil {
		return nil
	}
	return textfile.In(r.file.path, r.file.out.Close())
}
