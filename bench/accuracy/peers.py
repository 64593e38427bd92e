"""Runs a Python peer for peers.js. Input and output are JSON lines."""

import json
import sys
from importlib.metadata import version

PERMUTATIONS = 128
SHINGLE_LENGTH = 5


def minhash_clusters(pages, thresholds):
    """Takes each page's words. For each threshold, yields each page's connected component of similar pages."""
    from datasketch import MinHash, MinHashLSH

    sketches = {}
    for page, words in enumerate(pages):
        if words:
            starts = range(max(1, len(words) - SHINGLE_LENGTH + 1))
            sketches[page] = MinHash(num_perm=PERMUTATIONS)
            sketches[page].update_batch([" ".join(words[i : i + SHINGLE_LENGTH]).encode() for i in starts])

    for threshold in map(float, thresholds):
        index = MinHashLSH(threshold=threshold, num_perm=PERMUTATIONS)
        components = list(range(len(pages)))
        for page, sketch in sketches.items():
            # The index returns some pages below its threshold, which the sketches' own estimate removes.
            similar = [other for other in index.query(sketch) if sketch.jaccard(sketches[other]) >= threshold]
            joined = {components[other] for other in similar}
            components = [page if component in joined else component for component in components]
            index.insert(page, sketch)
        yield components


def trafilatura_texts(pages, _arguments):
    """Takes each page's HTML, and yields its main text."""
    from trafilatura import extract

    for html in pages:
        yield extract(html, include_comments=False) or ""


def main(command, *arguments):
    if command == "version":
        print(version(arguments[0]))
        return
    peer = {"datasketch": minhash_clusters, "trafilatura": trafilatura_texts}[command]
    for answer in peer([json.loads(line) for line in sys.stdin.buffer], arguments):
        print(json.dumps(answer))


if __name__ == "__main__":
    main(*sys.argv[1:])
