"""Prints the degree between two people by igraph, and the seconds that the search alone took."""

import csv
import sys
import time

import igraph


def main(links: str, person_a: str, person_b: str) -> None:
    ids: dict[str, int] = {}
    with open(links, encoding="utf-8", newline="") as file:
        pairs = [
            (ids.setdefault(parent, len(ids)), ids.setdefault(child, len(ids))) for parent, child in csv.reader(file)
        ]
    # Each parent has a second vertex, half a step from each child, so siblings are one step apart.
    broods = [(len(ids) + parent, child) for parent, child in pairs]
    graph = igraph.Graph(n=2 * len(ids), edges=pairs + broods)
    weights = [1.0] * len(pairs) + [0.5] * len(broods)
    started = time.perf_counter()
    [[degree]] = graph.distances(ids[person_a], ids[person_b], weights=weights)
    print(degree, time.perf_counter() - started)


if __name__ == "__main__":
    main(*sys.argv[1:])
