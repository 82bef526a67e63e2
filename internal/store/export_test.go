package store

// Pragma changes a setting of SQLite's one writing connection.
func (s *Store) Pragma(setting string) error {
	return s.write(func(t *tx) error { return t.exec(`pragma ` + setting) })
}

// CachedLookups counts the lookups of players that are held in memory.
func (s *Store) CachedLookups() (n int) {
	if known := s.players.current.Load(); known != nil {
		for range known.found.Range {
			n++
		}
	}
	return n
}
