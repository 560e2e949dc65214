"""Text to links and anchors, with positions. No I/O."""
