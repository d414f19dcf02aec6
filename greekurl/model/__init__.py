"""The stored model, and read-only views of it."""
