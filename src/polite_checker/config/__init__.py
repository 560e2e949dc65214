"""Settings: their schema, their file, and what they mean for one host."""
