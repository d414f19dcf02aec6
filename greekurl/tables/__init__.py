"""Tables of every format in, and one writer of every format out."""
