"""From paths to words and keywords."""
