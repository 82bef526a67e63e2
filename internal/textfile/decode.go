package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/fairtable/fairtable/lang"
)

const byteOrderMark = "\uFEFF"

var errEncoding = lang.Errorf("not text in UTF-8, UTF-16, GBK or Windows-1252; save it as UTF-8", "不是 UTF-8、UTF-16、GBK 或 Windows-1252 文本，请另存为 UTF-8")

// Decode turns UTF-8, UTF-16, GBK or Windows-1252 into UTF-8 with no byte order
// mark. Whatever is valid UTF-8 is taken as that, so a second call changes nothing.
func Decode(data []byte) ([]byte, error) {
	if kind, isDocument := documentKind(data); isDocument {
		return nil, lang.Errorf("this is %s, where plain text was expected", "这是%s，而这里需要纯文本文件", kind)
	}
	from, err := encodingOf(data)
	if err != nil {
		return nil, err
	}
	if from != nil {
		var ok bool
		if data, ok = convert(from, data); !ok {
			return nil, errEncoding
		}
	}
	return bytes.TrimLeft(data, byteOrderMark), nil
}

// DecodeFile is [Decode] for the bytes of a file that somebody saved. It also
// knows GBK that happens to be valid UTF-8, and takes off a Markdown fence.
func DecodeFile(data []byte) ([]byte, error) {
	switch chanceOfGBK(data) {
	case likely:
		data, _ = convert(simplifiedchinese.GBK, data)
	case possible:
		asGBK, _ := convert(simplifiedchinese.GBK, data)
		return nil, eitherWay(asGBK, "UTF-8", data)
	case unlikely:
	}
	text, err := Decode(data)
	return Unfence(text), err
}

// Doubted reports whether [DecodeFile] would not take this UTF-8 for UTF-8, so
// that whoever writes it must spell it otherwise.
func Doubted(text []byte) bool { return chanceOfGBK(text) != unlikely }

// Marked returns text as a file that says it is UTF-8, so that no reader has to guess.
func Marked(text string) []byte { return []byte(byteOrderMark + text) }

// documentKind names what an office program saves in place of plain text.
func documentKind(data []byte) (lang.Text, bool) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")):
		return lang.T("a workbook, a Word document or a zip file", "工作簿、Word 文档或压缩包"), true
	case bytes.HasPrefix(data, []byte(`{\rtf`)):
		return lang.T("rich text (RTF), as TextEdit and WordPad save it", "富文本（RTF）文件"), true
	case bytes.HasPrefix(data, []byte("%PDF-")):
		return lang.T("a PDF", " PDF 文件"), true
	}
	return lang.Text{}, false
}

// encodingOf returns nil for UTF-8.
func encodingOf(data []byte) (encoding.Encoding, error) {
	switch {
	case len(data) < 2:
	case bytes.HasPrefix(data, []byte("\xFF\xFE\x00\x00")): // UTF-32
		return nil, errEncoding
	case data[0] == 0xFF && data[1] == 0xFE, data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), nil
	case data[0] == 0xFE && data[1] == 0xFF, data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), nil
	}
	if utf8.Valid(data) {
		return nil, nil
	}
	if line := endOfUTF8(data); line > 0 {
		return nil, lang.Errorf("line %d: not UTF-8, though the file begins as that; it is damaged, or was joined from files in two encodings",
			"第 %d 行：不是 UTF-8 文本，而文件开头是；文件已损坏，或由两种编码的内容拼接而成", line)
	}
	western, isWestern := asWestern(data)
	if !isWestern {
		if swallowsLetters(data) {
			return nil, errEncoding
		}
		return simplifiedchinese.GB18030, nil
	}
	chinese, isChinese := convert(simplifiedchinese.GB18030, data)
	if !isChinese || bytes.Equal(chinese, western) || hasAccentedWord(data) {
		return charmap.Windows1252, nil
	}
	return nil, eitherWay(chinese, "Windows-1252", western)
}

// convert reports false if data is not text in that encoding.
func convert(from encoding.Encoding, data []byte) (text []byte, ok bool) {
	text, err := from.NewDecoder().Bytes(data)
	return text, err == nil && !bytes.ContainsRune(text, utf8.RuneError)
}

// endOfUTF8 returns the first line that is not UTF-8, if a byte order mark or a
// line above it shows that the file is meant to be. Otherwise it returns 0.
func endOfUTF8(data []byte) int {
	number, meant := 0, bytes.HasPrefix(data, []byte(byteOrderMark))
	for line := range bytes.Lines(data) {
		if number++; !utf8.Valid(line) {
			break
		}
		// GBK often passes for UTF-8's sequences of two bytes, and hardly ever for longer ones.
		meant = meant || bytes.ContainsFunc(line, func(r rune) bool { return utf8.RuneLen(r) > 2 })
	}
	if !meant {
		return 0
	}
	return number
}

// eitherWay shows the first word that two readings of a file disagree on.
func eitherWay(asGBK []byte, other string, asOther []byte) error {
	at := max(bytes.IndexFunc(asGBK, isWide), 0) // the two agree up to here
	word := func(text []byte) []byte {
		const breaks = " \t\r\n,;|\""
		text = text[bytes.LastIndexAny(text[:at], breaks)+1:]
		if end := bytes.IndexAny(text, breaks); end >= 0 {
			return text[:end]
		}
		return text
	}
	return lang.Errorf(`line %d: cannot tell whether this is %.20q in GBK or %.20q in %s; save the file as "UTF-8 with BOM" or "CSV UTF-8"`,
		"第 %d 行：无法判断这里是 GBK 编码的 %.20q 还是 %[4]s 编码的 %.20[3]q；请另存为“带 BOM 的 UTF-8”或“CSV UTF-8”",
		bytes.Count(asGBK[:at], []byte("\n"))+1, string(word(asGBK)), string(word(asOther)), other)
}
