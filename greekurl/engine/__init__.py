"""URLs or texts in, batches of readings or refusals out. It alone owns the threads, the memo and its flushing."""
