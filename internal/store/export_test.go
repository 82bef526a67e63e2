package store

// Pragma changes a setting of SQLite's one writing connection.
func (s *Store) Pragma(setting string) error {
	return s.write(func(t *tx) error { return t.exec(`pragma ` + setting) })
}
