"""The 2011 experiment: how many of a URL's keywords are in its page's title and meta keywords."""
