"""Rewriting moved links in their files, and archived copies of dead ones."""
