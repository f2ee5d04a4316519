"""Learn which candidate PRDM9 sites lie at the middle of hotspots."""

import numpy as np
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression

from recombtools.features.prdm9 import WIDTH, find_sites, log_affinity
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.training.map_labels import MapLabels

_CENTRE, _FEWEST_SITES, _OTHER_SITES_PER_CENTRAL, _ROUNDS = 250, 20, 25, 5
_NO_SITE = 2  # The weight of the chance that none of a hotspot's candidates is its cause.
_PIECE = 1 << 20


def learn_site_weights(genome: Genome, labels: MapLabels) -> np.ndarray:
    """Scaled so that the average site has an affinity of 1; all 0 if there are too few sites to learn from.

    Most candidates in a hotspot are bystanders. So each round shares a hotspot among its candidates by their affinity,
    and learns again.
    """
    middles = (labels.hotspots.start + labels.hotspots.end) // 2
    centres = Intervals(labels.hotspots.sequence, middles, middles).widened(_CENTRE, _CENTRE, genome.lengths).merged()
    places, bases = _sites_in(genome, labels.assayed)
    is_central, weights = places.overlap(centres) > 0, np.zeros((WIDTH, 5))
    central, others = bases[is_central], bases[~is_central]
    if min(len(central), len(others)) < _FEWEST_SITES:
        return weights
    others = others[:: max(len(others) // (_OTHER_SITES_PER_CENTRAL * len(central)), 1)]
    one_hot = np.eye(5, 4, dtype=np.float32)[np.concatenate([central, others])].reshape(-1, 4 * WIDTH)
    hotspot, share = centres.holding(places[is_central]), np.ones(len(one_hot))
    for _ in range(_ROUNDS):
        fitted = LogisticRegression(C=1.5, max_iter=500).fit(one_hot, np.arange(len(one_hot)) < len(central), share)
        weights[:, :4] = fitted.coef_.reshape(WIDTH, 4)
        weights[:, 4] = weights[:, :4].min(1)
        weights -= (logsumexp(log_affinity(others, weights)) - np.log(len(others))) / WIDTH
        affinity = np.exp(log_affinity(central, weights))
        share[: len(central)] = _NO_SITE * affinity / (np.bincount(hotspot, affinity)[hotspot] + _NO_SITE)
    return weights


def _sites_in(genome: Genome, regions: Intervals) -> tuple[Intervals, np.ndarray]:
    pieces, places, sites = regions.cut(_PIECE), [], []
    for sequence, start, end in zip(pieces.sequence.tolist(), pieces.start.tolist(), pieces.end.tolist()):
        _, middle, bases = find_sites(genome.fetch(sequence, start, end)[None])
        places.append(Intervals.of(sequence, start + middle, start + middle + 1))
        sites.append(bases)
    return Intervals.concatenate(places), np.concatenate(sites)
