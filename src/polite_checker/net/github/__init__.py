"""Confirming github.com links in batches through the GraphQL API."""
