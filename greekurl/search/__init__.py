"""From a token to its candidate words, and the memo that keeps them."""
