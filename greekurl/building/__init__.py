"""The offline compiler: word tables and rules in, memory-mapped model out."""
