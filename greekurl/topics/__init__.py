"""A topic's phrase list from a focused crawl (Pirkola 2011)."""
