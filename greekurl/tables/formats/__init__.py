"""A small reader for each kind of file. Each is a function from a `Source` and `InputOptions` to rows."""
