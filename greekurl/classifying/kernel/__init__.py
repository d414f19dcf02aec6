"""The classifier's loops over letters, weights and labels, which NumPy has no call for."""
