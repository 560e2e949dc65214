"""Seeded benchmarks on the fixtures server, side by side with lychee. `make bench` runs them."""
