"""Run a task over many rows: in order, on worker processes or a Dask cluster, into any output format."""
