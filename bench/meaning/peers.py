"""The peers of matching by meaning, with our default model. Reads one JSON document, and prints one."""

import json
import sys
import time

import numpy as np
from sentence_transformers import SentenceTransformer

part, name = sys.argv[1:]
given = json.load(sys.stdin)
model = SentenceTransformer(name, device="cpu")


class Remembering:
    """Embeds each whole page once for both peers."""

    def __init__(self, texts):
        model.max_seq_length = 512
        self.vectors = dict(zip(texts, model.encode(texts, batch_size=8, normalize_embeddings=True)))

    def encode(self, inputs, **_):
        return np.array([self.vectors[text] for text in inputs])


def scores():
    """For each peer, group and suspect: its sources with their scores."""
    from semhash import SemHash

    encoder = Remembering(sorted({row["text"] for group in given for role in ("sources", "suspects") for row in group[role]}))
    found = {"Whole-page cosine": [], "SemHash": []}
    for group in given:
        sources, suspects = ([row["text"] for row in group[role]] for role in ("sources", "suspects"))
        ids = {row["text"]: row["id"] for row in group["sources"]}
        cosines = encoder.encode(suspects) @ encoder.encode(sources).T
        found["Whole-page cosine"].append([{ids[text]: float(c) for text, c in zip(sources, row)} for row in cosines])
        result = SemHash.from_records(sources, model=encoder).deduplicate(suspects, threshold=0.3)
        near = {one.record: {ids[text]: float(c) for text, c in one.duplicates} for one in result.filtered}
        found["SemHash"].append([near.get(text, {}) for text in suspects])
    return found


def seconds():
    """The better of two sizes of batch, for all the sentences in one call."""
    model.encode(given[:64])
    times = []
    for size in (32, 64):
        start = time.perf_counter()
        model.encode(given, batch_size=size)
        times.append(time.perf_counter() - start)
    return min(times)


print(json.dumps({"scores": scores, "seconds": seconds}[part]()))
