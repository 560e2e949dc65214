"""One module for each way that documents become pages."""
