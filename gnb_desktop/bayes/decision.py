"""From scores to posteriors, and from posteriors to a class."""

from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.inputs import Floats, Ints, Mask

TIE = 1e-9
UNDEFINED = -1


@dataclass(frozen=True, eq=False)
class Predictions:
    """`posterior` is (n, K). Where every class is ruled out, its row is all 0 and the label is -1."""

    posterior: Floats
    label: Ints
    tie: Mask


@np.errstate(invalid="ignore", under="ignore")
def decide(scores: Floats, prior: Floats) -> Predictions:
    """Normalise (n, K) scores. In a tie the larger prior wins, and then the first class."""
    # With the largest score subtracted, the largest term is 1, so the sum cannot overflow or vanish.
    by_class = np.ascontiguousarray(scores.T)
    behind = by_class - by_class.max(axis=0)
    label, tie = choose(behind >= -TIE, prior)
    posterior = np.exp(behind, out=behind)
    posterior /= posterior.sum(axis=0)
    undefined = label == UNDEFINED
    if undefined.any():
        posterior[:, undefined] = 0
    return Predictions(posterior.T, label, tie)


def choose(leading: Mask, prior: Floats) -> tuple[Ints, Mask]:
    """The winner among the classes that (K, n) `leading` marks, and whether it had a rival."""
    small = np.min_scalar_type(len(prior))
    weights = prior.tolist()
    # From the least favoured class to the most. Rank 0 is for "no class leads".
    order = np.array([UNDEFINED, *sorted(range(len(weights)), key=lambda k: (weights[k], -k))])
    rank = order.argsort()[1:, None].astype(small)
    flags = leading.view(np.uint8)
    return order.take((flags * rank).max(axis=0)), flags.sum(axis=0, dtype=small) > 1
