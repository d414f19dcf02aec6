"""The web inspector and its JSON API. The server fetches nothing."""
