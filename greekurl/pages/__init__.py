"""Read an HTML page and rate its keyphrases (PhraseRate, Humphreys 2002)."""
