"""Split a URL into the pieces that may hold words."""
