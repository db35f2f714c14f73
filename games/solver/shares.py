"""Each seat's share of the win, from independent spreads of their final totals."""

import numpy as np
from numpy.polynomial.legendre import leggauss

from games.engine.state import MAX_SEATS
from games.solver.keeps import Values

# A tie is shared as if everyone added a random fraction to their total. The mean over that
# fraction is one of a polynomial, which these few fractions and weights give exactly.
_NODES, _WEIGHTS = leggauss(MAX_SEATS // 2)
FRACTIONS, WEIGHTS = (_NODES[:, None] + 1) / 2, _WEIGHTS[:, None] / 2


def shares_by_total(others: Values) -> Values:
    """For each total that one seat may end on: its share, then the share of each of the others.

    `others` holds their chances by seat and total.
    """
    # By seat, fraction and total: the chance of ending below that.
    below = (others.cumsum(axis=1) - others)[:, None] + FRACTIONS * others[:, None]
    shares = [(WEIGHTS * below.prod(axis=0)).sum(axis=0)]
    for seat, spread in enumerate(others):
        leads = WEIGHTS * spread * np.delete(below, seat, axis=0).prod(axis=0)
        by_total = leads.sum(axis=0)
        higher = by_total[::-1].cumsum()[::-1] - by_total
        shares.append(higher + (FRACTIONS * leads).sum(axis=0))
    return np.stack(shares, axis=1)
