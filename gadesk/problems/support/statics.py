"""How a plane truss gives under a load, by the direct stiffness method."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gadesk.engine.arrays import Flags, Floats, Genes, Ints

SLACK, TINY_PIVOT = 1e-12, 1e-6  # Slack keeps a pivot of 0 just above it.


@dataclass(frozen=True, eq=False)
class Truss:
    """Bars that are pinned at their ends, so each can only stretch or shorten."""

    joints: Floats  # (J, 2)
    bars: Ints  # (B, 2): the joints at the ends of each
    held: Flags  # (J, 2): whether a support stops a joint moving across, and up or down
    loads: Floats  # (J, 2)

    @cached_property
    def lengths(self) -> Floats:
        return np.asarray(np.sqrt(np.square(self._spans).sum(axis=1)))

    @property
    def _spans(self) -> Floats:
        return np.asarray(self.joints[self.bars[:, 1]] - self.joints[self.bars[:, 0]])

    @cached_property
    def _pulls(self) -> Floats:
        """(B, J, 2): how much each bar stretches when a joint moves by one."""
        pulls, each = np.zeros((len(self.bars), *self.joints.shape)), np.arange(len(self.bars))
        along = self._spans / self.lengths[:, None]
        pulls[each, self.bars[:, 0]], pulls[each, self.bars[:, 1]] = -along, along
        return pulls

    def movements(self, rigidities: Floats) -> Floats:
        """(N, J, 2): how far the joints of N trusses move, from each bar's (N, B) rigidity, EA."""
        pulls, moved = self._pulls[:, ~self.held], np.zeros((len(rigidities), *self.joints.shape))
        stiffness = (pulls.T * (rigidities / self.lengths)[:, None]) @ pulls
        loads = self.loads[None, ~self.held, None]
        moved[:, ~self.held] = np.linalg.solve(stiffness, loads)[..., 0]
        return moved

    def free_motions(self, present: Genes) -> Ints:
        """(N,): in how many ways each truss can move with no bar stretching. A rigid one has 0.

        That is the rank that its stiffness matrix lacks. Each missing rank gives one tiny pivot
        in Cholesky's method, which is far quicker than `matrix_rank`.
        """
        lower = np.linalg.cholesky(self._bracing(present))
        pivots = np.square(lower.diagonal(axis1=1, axis2=2))
        return np.asarray(np.count_nonzero(pivots < TINY_PIVOT, axis=1))

    def loose_movement(self, present: Genes, push: Floats) -> Floats:
        """(J, 2): the direction in which a truss that is not rigid gives way to a (J, 2) push."""
        moved = np.zeros(self.joints.shape)
        moved[~self.held] = np.linalg.solve(self._bracing(present[None])[0], push[~self.held])
        return np.asarray(moved / np.abs(moved).max())

    def _bracing(self, present: Genes) -> Floats:
        """The stiffness of the (N, B) bars that are there. A joint that nothing uses is held."""
        bars, pulls = present.astype(float), self._pulls[:, ~self.held]
        size = pulls.shape[1]
        each_bar = (pulls[:, :, None] * pulls[:, None, :]).reshape(len(pulls), -1)
        stiffness = (bars @ each_bar).reshape(-1, size, size)
        needed = self.loads.any(axis=1) | self.held.any(axis=1)
        unused = (bars @ self._pulls.any(axis=2) == 0) & ~needed
        joint_of_row, rows = np.nonzero(~self.held)[0], np.arange(size)
        stiffness[:, rows, rows] += unused[:, joint_of_row] + SLACK
        return np.asarray(stiffness)

    def forces(self, rigidities: Floats, movements: Floats) -> Floats:
        """(B,) for one truss: positive in tension, and negative in compression."""
        stretches = (self._pulls * movements).sum(axis=(1, 2))
        return np.asarray(rigidities * stretches / self.lengths)
