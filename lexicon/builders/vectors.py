"""Word vectors from pretrained sentence encoders. They are used offline, and only tables fitted with them are shipped."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

# Each model with its pinned revision. Two err less than either.
ENCODERS = {
    "sentence-transformers/LaBSE": "1b682a23f9f2e6daab38511d5c286430a2d5903c",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
KEPT = Path(__file__).parents[2] / "build" / "vectors"

Vectors = NDArray[np.float32]


def _encoded(encoder: str, texts: Sequence[str]) -> Vectors:
    """Encoding takes minutes, so each text's vector is kept under build/."""
    path = KEPT / f"{ENCODERS[encoder]}.npz"
    kept = dict(zip(*(np.load(path)[name] for name in ("texts", "vectors")), strict=True)) if path.exists() else {}
    if new := sorted(set(texts) - kept.keys()):
        import torch
        from sentence_transformers import SentenceTransformer

        model = SentenceTransformer(encoder, revision=ENCODERS[encoder])
        with torch.autocast("cpu", torch.bfloat16):
            vectors = model.encode(new, batch_size=256, normalize_embeddings=True)
        kept.update(zip(new, vectors.astype(np.float16), strict=True))
        KEPT.mkdir(parents=True, exist_ok=True)
        np.savez(path, texts=list(kept), vectors=list(kept.values()))
    return np.array([kept[text] for text in texts], dtype=np.float32)


def word_vectors(texts: Sequence[str]) -> Vectors:
    """A row of length 1 for each text: both encoders' vectors, each centred, side by side."""
    both = np.hstack([vectors - vectors.mean(axis=0) for vectors in (_encoded(encoder, texts) for encoder in ENCODERS)])
    return np.asarray(both / np.linalg.norm(both, axis=1, keepdims=True), dtype=np.float32)
