"""Drawing individuals at random, each from its own population of a stack."""

from gadesk.engine.arrays import Floats, Ints, stack_rows
from gadesk.engine.random_streams import RandomStream


def draw_individuals(merit: Floats, matings: int, each: int, stream: RandomStream) -> Ints:
    """(M, 2, each) rows of the stack, for both parents of every mating."""
    stack, size = merit.shape
    # Everyone's first is drawn before anyone's second, so a larger group contains the smaller.
    drawn = stream.below(size, stack, each, matings // stack, 2)
    return stack_rows(drawn, size).transpose(0, 2, 3, 1).reshape(matings, 2, each)
