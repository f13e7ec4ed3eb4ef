"""1-nearest-neighbour with SciPy and NumPy, for bench/manifold.bench.ts.

usage: nearest.py DIMENSION SIZE DATA    prints {"seconds": best CPU time of one call, "result": queries labeled 1}

DATA holds doubles: SIZE labels, then SIZE labeled points, then the queries.
"""
import json
import sys
import time

import numpy as np
from scipy.spatial import cKDTree


def count_positives_by_tree(points, labels, queries):
    return labels[cKDTree(points, balanced_tree=False).query(queries)[1]].sum()


def count_positives_by_sorting(points, labels, queries):
    """On a line, where a feature map repeats each value many times and a tree would scan the repeats."""
    values, value_indices = np.unique(points[:, 0], return_inverse=True)
    majority = np.bincount(value_indices, 2 * labels - 1) > 0
    return majority[np.searchsorted((values[1:] + values[:-1]) / 2, queries[:, 0])].sum()


dimension, size = int(sys.argv[1]), int(sys.argv[2])
labels, rows = np.split(np.fromfile(sys.argv[3]), [size])
points, queries = np.split(rows.reshape(-1, dimension), [size])
times = []
while len(times) < 3 or sum(times) < 0.5:
    start = time.process_time()
    result = (count_positives_by_sorting if dimension == 1 else count_positives_by_tree)(points, labels, queries)
    times.append(time.process_time() - start)
print(json.dumps({"seconds": min(times), "result": int(result)}))
