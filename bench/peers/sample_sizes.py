"""The fixed sample size at which a SciPy test has 99% power, at a significance level of 1e-9.

Usage: sample_sizes.py INPUT.json. It prints [{size, rejections, runs}] for a list of faults. The size comes from the
test's asymptotic distribution. Then SciPy's own test runs on `runs` simulated samples of that size, to validate it.
"""

import json
import sys

import numpy as np
from scipy import optimize, stats

LEVEL = 1e-9
POWER = 0.99
PATH_COUNT = 1000
# The validation of one fault draws about this many values, in at most MAX_RUNS runs.
VALIDATION_DRAWS = 4e6
MAX_RUNS = 200

rng = np.random.default_rng(1)


def draw_bridges(levels):
    """Brownian bridges at ascending levels in [0, 1]."""
    steps = np.sqrt(np.diff(levels, prepend=0, append=1))
    paths = np.cumsum(rng.standard_normal((PATH_COUNT, len(steps)), dtype=np.float32) * steps, axis=1)
    return paths[:, :-1] - levels * paths[:, -1:]


def size_kolmogorov_smirnov(fault, sample_count):
    """The fault maps a standard normal z to a non-decreasing value. The size counts the draws of both samples."""
    z, values = np.array(fault["z"]), np.array(fault["values"])
    actual, claimed = stats.norm.cdf(z), stats.norm.cdf(values)
    noise = draw_bridges(actual) if sample_count == 1 else (draw_bridges(actual) - draw_bridges(claimed)) / np.sqrt(2)
    gap = actual - claimed
    # For each path: the least square root of the effective size at which the statistic reaches its critical value.
    roots = np.min((stats.kstwobign.isf(LEVEL) - np.sign(gap) * noise) / np.maximum(np.abs(gap), 1e-300), axis=1)
    size = int(np.ceil(sample_count * np.quantile(roots, POWER) ** 2))
    runs = min(MAX_RUNS, int(VALIDATION_DRAWS / size))

    def compute_p_value():
        sample = np.interp(rng.standard_normal(size), z, values)
        if sample_count == 1:
            return stats.ks_1samp(sample, stats.norm.cdf, method="asymp").pvalue
        return stats.ks_2samp(sample, rng.standard_normal(size), method="asymp").pvalue

    return sample_count * size, [compute_p_value() for _ in range(runs)]


def size_chi_square(fault):
    claimed, actual = np.array(fault["claimed"]), np.array(fault["actual"])
    degrees = len(claimed) - 1
    critical = stats.chi2.isf(LEVEL, degrees)
    noncentrality = optimize.brentq(lambda value: stats.ncx2.sf(critical, degrees, value) - POWER, 1, 1e5)
    size = int(np.ceil(noncentrality / np.sum((actual - claimed) ** 2 / claimed)))
    samples = rng.multinomial(size, actual, MAX_RUNS)
    return size, [stats.chisquare(counts, size * claimed).pvalue for counts in samples]


def measure_fault(fault):
    is_categorical = "claimed" in fault
    size, p_values = size_chi_square(fault) if is_categorical else size_kolmogorov_smirnov(fault, fault["sampleCount"])
    return {"size": size, "rejections": sum(int(p < LEVEL) for p in p_values), "runs": len(p_values)}


with open(sys.argv[1]) as file:
    print(json.dumps([measure_fault(fault) for fault in json.load(file)]))
