"""The jobs. Each is a function of the engine's batches, and declares its record once."""
