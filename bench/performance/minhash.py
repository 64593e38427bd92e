"""Clusters a file of JSON lines with datasketch's MinHash LSH, in memory. Loading it and the file is not counted."""

import json
import re
import sys
import time

from datasketch import MinHash, MinHashLSH

PERMUTATIONS = 128
SHINGLE_LENGTH = 5
THRESHOLD = 0.6
WORD = re.compile(r"\w+")


def shingles_of(text):
    words = WORD.findall(text.lower())
    starts = range(max(1, len(words) - SHINGLE_LENGTH + 1))
    return [" ".join(words[i : i + SHINGLE_LENGTH]).encode() for i in starts]


def count_clusters(sketches, index):
    parents = []

    def root_of(page):
        while parents[page] != page:
            parents[page] = parents[parents[page]]
            page = parents[page]
        return page

    for page, sketch in enumerate(sketches):
        parents.append(page)
        for other in index.query(sketch):
            parents[root_of(other)] = page
        index.insert(page, sketch)
    return len({root_of(page) for page, parent in enumerate(parents) if parent != page})


def main(path):
    with open(path, encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    index = MinHashLSH(threshold=THRESHOLD, num_perm=PERMUTATIONS)
    start, cpu_start = time.perf_counter(), time.process_time()
    # The generator makes the permutations once, which is datasketch's quickest way.
    clusters = count_clusters(MinHash.generator(map(shingles_of, texts), num_perm=PERMUTATIONS), index)
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    print(json.dumps({"seconds": seconds, "cpuSeconds": cpu_seconds, "clusters": clusters}))


if __name__ == "__main__":
    main(sys.argv[1])
