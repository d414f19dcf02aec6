"""From edges to paths. It knows features and weights, and nothing of URLs."""
