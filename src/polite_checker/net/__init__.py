"""Polite requests: host queues, pacing, retries, robots.txt and transport."""
