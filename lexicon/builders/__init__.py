"""From the sources to the word tables. Nothing here reads a compiled model."""
