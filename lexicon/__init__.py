"""The word tables and the command that rebuilds them: `python -m lexicon DATA_FOLDER`."""
