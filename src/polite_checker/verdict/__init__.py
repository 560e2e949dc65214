"""Observations to buckets and reasons. No I/O."""
