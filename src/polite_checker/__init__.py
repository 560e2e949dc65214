"""A link checker that is polite to every host and fails only on links that are really broken."""
