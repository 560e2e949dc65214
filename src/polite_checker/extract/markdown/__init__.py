"""Markdown in its dialects. Each is rewritten into CommonMark, which one parser reads."""
