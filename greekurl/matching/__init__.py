"""Compare Greek text with URLs: search keys, matches, redirects, slugs and the audit."""
