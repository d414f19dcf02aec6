"""From a URL or a line of Greeklish to words and keywords."""
