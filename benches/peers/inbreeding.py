"""Prints the sum of everyone's inbreeding by pedigree-graph, from rows of id, father and mother."""

import sys

import numpy
from pedigree_graph import PedigreeGraph


def main(pedigree: str) -> None:
    ids, fathers, mothers = numpy.loadtxt(pedigree, delimiter=",", dtype=numpy.int64).T
    print(PedigreeGraph.from_arrays(ids=ids, father_ids=fathers, mother_ids=mothers).inbreeding().sum())


if __name__ == "__main__":
    main(*sys.argv[1:])
