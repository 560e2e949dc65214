"""What one run leaves to the next: a SQLite history, which is also the cache."""
