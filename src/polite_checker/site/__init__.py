"""Documents on disk: finding them, knowing their generator, and checking their local links."""
