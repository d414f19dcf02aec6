"""A site's migration: each old URL's successor, its review, and the rules that a server needs."""
