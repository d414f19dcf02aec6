"""The public classes and functions. Each checks its arguments and calls a job."""
