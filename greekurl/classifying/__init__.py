"""Name the category of a site or the topic of a page from its URL alone."""
