"""The runs behind every command and the Python API."""
