"""Values in, text out: a module for each format. `--help` imports this package, so it stays empty."""
