"""Writes reference.tsv to stdout: statistics of invented results, worked out apart from the judge.

The judge finds the likeliest distribution with a given normalised Elo by a fixed-point iteration.
This searches over its mean instead, and fixes the first two moments by Newton's method.
"""

import math
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)
NORMALISED_UNIT = 800 / math.log(10)
RESULTS = [
    ("31,412,1010,508,47", "normalized", 0, 5),
    ("31,412,1010,508,47", "logistic", 0, 5),
    ("95,640,1290,575,70", "normalized", 0, 5),
    ("210,9050,20100,9230,228", "normalized", 0, 2),
    ("60,510,1130,533,66", "normalized", -5, 0),
    ("44,131,240,109,29", "logistic", 0, 10),
    ("150,3,390,2,181", "normalized", 0, 10),
    ("12,47,91,65,18", "logistic", -10, 10),
    ("530,1204,655", "logistic", 0, 5),
    ("1210,860,1122", "normalized", 0, 8),
]


def log_likelihood(counts, constraints):
    """Of the likeliest distribution under which each constraint has a mean of zero."""
    first, second = constraints
    a = b = 0.0
    for _ in range(60):
        weights = [1 + a * f + b * s for f, s in zip(first, second, strict=True)]
        rows = [
            (n, f / w, s / w) for n, f, s, w in zip(counts, first, second, weights, strict=True)
        ]
        ga, gb = sum(n * f for n, f, _ in rows), sum(n * s for n, _, s in rows)
        aa, ab = sum(n * f * f for n, f, _ in rows), sum(n * f * s for n, f, s in rows)
        bb = sum(n * s * s for n, _, s in rows) or 1
        a += (bb * ga - ab * gb) / (aa * bb - ab * ab) / 2
        b += (aa * gb - ab * ga) / (aa * bb - ab * ab) / 2
    return -sum(n * math.log(w) for n, w in zip(counts, weights, strict=True))


def best_fit(counts, scores, model, elo, deviation):
    if model == "logistic" or elo == 0:
        mean = 1 / (1 + 10 ** (-elo / 400))
        return log_likelihood(counts, ([s - mean for s in scores], [0] * len(scores)))
    ratio = elo * math.sqrt((len(counts) - 1) / 2) / NORMALISED_UNIT

    def fit(sigma):
        gaps = [s - 0.5 - ratio * sigma for s in scores]
        return log_likelihood(counts, (gaps, [gap * gap - sigma * sigma for gap in gaps]))

    low, high = 0.95 * deviation, 1.05 * deviation
    for _ in range(50):
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        low, high = (left, high) if fit(left) < fit(right) else (low, right)
    return fit(low)


def row(text, model, elo0, elo1):
    counts = [int(count) for count in text.split(",")]
    scores = [i / (len(counts) - 1) for i in range(len(counts))]
    total = sum(counts)
    mean = sum(n * s for n, s in zip(counts, scores, strict=True)) / total
    sigma = math.sqrt(sum(n * (s - mean) ** 2 for n, s in zip(counts, scores, strict=True)) / total)
    error = sigma / math.sqrt(total)
    low, elo, high = (400 * math.log10(1 / (1 / (mean + z * error) - 1)) for z in (-Z, 0, Z))
    unit = NORMALISED_UNIT / sigma / math.sqrt((len(counts) - 1) / 2)
    llr = best_fit(counts, scores, model, elo1, sigma) - best_fit(
        counts, scores, model, elo0, sigma
    )
    verdict = "continue" if abs(llr) < math.log(19) else "H1" if llr > 0 else "H0"
    los = 100 * NormalDist(0.5, error).cdf(mean)
    figures = (elo, (high - low) / 2, (mean - 0.5) * unit, Z * error * unit, los, llr)
    return [text, model, elo0, elo1, *(f"{figure:.5f}" for figure in figures), verdict]


if __name__ == "__main__":
    names = "id counts model elo0 elo1 elo elo_err95 nelo nelo_err95 los_pct llr_converged verdict"
    print(*names.split(), sep="\t")
    for number, result in enumerate(RESULTS, 1):
        print(number, *row(*result), sep="\t")
