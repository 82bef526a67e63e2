package api

// reportPolicy lets a report's page use its own styles, and nothing else.
const reportPolicy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"

// A download is a file, byte for byte.
type download struct {
	Type        string `header:"Content-Type" hidden:"true"`
	Policy      string `header:"Content-Security-Policy" hidden:"true"` // empty keeps that of safeHeaders
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

// A reportPage is a download with no name.
type reportPage struct {
	Type   string `header:"Content-Type" hidden:"true"`
	Policy string `header:"Content-Security-Policy" hidden:"true"`
	Body   []byte
}

func attachment(media, name string, body []byte) *download {
	return &download{Type: media, Disposition: disposition("attachment", name), Body: body}
}

// disposition takes only a name of the server's own making, which needs no escapes.
func disposition(kind, name string) string { return kind + `; filename="` + name + `"` }
