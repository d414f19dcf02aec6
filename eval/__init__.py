"""The scripts that reproduce every published figure. Each takes the data folder that `eval/README.md` describes."""
