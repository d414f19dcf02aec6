"""From the word tables, through scratch models, to fitted weights."""
