"""Clusters a file of JSON lines of HTML on every core, with each extractor and each MinHash. Loading them is not counted."""

import json
import os
import sys
import time
from multiprocessing import Pool

import rensa
import rs_trafilatura
import trafilatura
from datasketch import MinHash, MinHashLSH

from minhash import PERMUTATIONS, THRESHOLD, count_clusters, shingles_of

BANDS = 16
PAGES_AT_ONCE = 8

EXTRACTORS = {
    "rs-trafilatura": lambda page: rs_trafilatura.extract(page["html"], url=page.get("url")).main_content,
    "trafilatura": lambda page: trafilatura.extract(page["html"], url=page.get("url")),
}


def rensa_sketch(shingles):
    sketch = rensa.RMinHash(PERMUTATIONS, 1)
    sketch.update(shingles)
    return sketch


def datasketch_sketch(shingles):
    sketch = EMPTY.copy()
    sketch.update_batch(shingles)
    return sketch


EMPTY = MinHash(num_perm=PERMUTATIONS)
MINHASHES = {
    "rensa": (rensa_sketch, lambda: rensa.RMinHashLSH(THRESHOLD, PERMUTATIONS, BANDS)),
    "datasketch": (datasketch_sketch, lambda: MinHashLSH(threshold=THRESHOLD, num_perm=PERMUTATIONS)),
}


def sketch_of(task):
    extractor, minhash, line = task
    try:
        text = EXTRACTORS[extractor](json.loads(line)) or ""
    except Exception:
        text = ""
    return MINHASHES[minhash][0](shingles_of(text))


def timed(path, extractor, minhash):
    with Pool(os.cpu_count()) as pool, open(path, encoding="utf-8") as lines:
        start = time.perf_counter()
        sketches = pool.imap(sketch_of, ((extractor, minhash, line) for line in lines), PAGES_AT_ONCE)
        clusters = count_clusters(sketches, MINHASHES[minhash][1]())
        return {"peer": f"{extractor} and {minhash}", "seconds": time.perf_counter() - start, "clusters": clusters}


if __name__ == "__main__":
    runs = [timed(sys.argv[1], extractor, minhash) for extractor in EXTRACTORS for minhash in MINHASHES]
    print(json.dumps(min(runs, key=lambda run: run["seconds"])))
