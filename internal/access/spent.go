package access

// Spent reports whether [Rate.Take] would refuse a client now, and counts nothing.
func (r *Rate) Spent(client string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	bucket := r.buckets[client]
	return bucket != nil && bucket.Tokens() < 1
}
