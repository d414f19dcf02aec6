"""The one way in which greekurl fetches a page: politely, within limits, and never from a private address unasked."""
