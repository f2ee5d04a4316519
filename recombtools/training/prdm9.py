"""Learn which candidate PRDM9 sites lie at the middle of hotspots."""

import numpy as np
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression

from recombtools.features.prdm9 import WIDTH, find_sites, log_affinity
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.training.map_labels import MapLabels

_CENTRE, _FEWEST_SITES, _MOST_OTHER_SITES = 250, 20, 300_000
_PIECE = 1 << 20


def learn_site_weights(genome: Genome, labels: MapLabels) -> np.ndarray:
    """Scaled so that the average site has an affinity of 1; all 0 if there are too few sites to learn from."""
    middles = (labels.hotspots.start + labels.hotspots.end) // 2
    centres = Intervals(labels.hotspots.sequence, middles, middles).widened(_CENTRE, _CENTRE, genome.lengths)
    pieces, sites, central = labels.assayed.cut(_PIECE), [], []
    for sequence, start, end in zip(pieces.sequence.tolist(), pieces.start.tolist(), pieces.end.tolist()):
        _, middle, bases = find_sites(genome.fetch(sequence, start, end)[None])
        sites.append(bases)
        central.append(Intervals.of(sequence, start + middle, start + middle + 1))
    bases, is_central = np.concatenate(sites), Intervals.concatenate(central).overlap(centres) > 0
    weights = np.zeros((WIDTH, 5))
    if min(is_central.sum(), (~is_central).sum()) >= _FEWEST_SITES:
        used = is_central | (np.arange(len(bases)) % -(-len(bases) // _MOST_OTHER_SITES) == 0)
        one_hot = np.eye(5, 4, dtype=np.float32)[bases[used]].reshape(-1, 4 * WIDTH)
        weights[:, :4] = LogisticRegression(C=0.4, max_iter=500).fit(one_hot, is_central[used]).coef_.reshape(WIDTH, 4)
        weights[:, 4] = weights[:, :4].min(1)
        weights -= (logsumexp(log_affinity(bases, weights)) - np.log(len(bases))) / WIDTH
    return weights
