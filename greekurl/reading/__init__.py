"""The reading core: model, search, lattice and memo. It imports no other sub-package."""
