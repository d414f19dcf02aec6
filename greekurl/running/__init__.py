"""Drive a job over many rows: in order, on worker processes or a Dask cluster, with its rejects and its progress."""
