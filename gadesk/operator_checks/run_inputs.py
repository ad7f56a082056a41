"""What a run gives a crossover or a mutation beyond small cases: repeats and longer genomes."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from gadesk.operator_checks.cases import Parents, Row, child_case
from gadesk.operator_checks.checked_function import Subject
from gadesk.operator_checks.finding import Slip, adding
from gadesk.operator_checks.samples import Sample
from gadesk.operator_checks.statistical_tests import Breed, gather, too_few

# Calls for each length. 51 is odd, and 300 is more than a byte can count.
CALLS = {12: 150, 20: 150, 51: 30, 300: 6}
REPEATS_SIZE, REPEATS_CALLS = 8, 30
END_SIZE, END_GENES = 40, 10
# A fair operator reaches the end in a fifth of its changes or more, and 0.8¹⁵⁰ is 10⁻¹⁴.
ENOUGH_CHANGES = 150


@contextmanager
def at_length(size: int) -> Iterator[None]:
    with adding(f"This happened with {size} genes, and not with the shorter genomes tried."):
        yield


def try_repeats(subject: Subject, breed: Breed, sample: Sample) -> None:
    """Parents grow alike as a run goes on."""
    rng = np.random.default_rng(abs(subject.seed))
    if subject.parents == 2:
        circumstance = "This happened with two equal parents, which are common late in a run."
        with adding(circumstance), subject.watched():
            for _ in range(REPEATS_CALLS):
                breed(subject, (sample.draw(REPEATS_SIZE, rng),) * 2)
    for value in sample.repeatable:
        try_all_genes(subject, breed, value)


def try_all_genes(subject: Subject, breed: Breed, value: float) -> None:
    parents: Parents = ((value,) * REPEATS_SIZE,) * subject.parents
    with adding(f"This happened when every gene was {value:g}."), subject.watched():
        for _ in range(REPEATS_CALLS):
            breed(subject, parents)


def try_lengths(subject: Subject, breed: Breed, sample: Sample, longest: int = max(CALLS)) -> None:
    rng = np.random.default_rng(abs(subject.seed))
    for size in (size for size in CALLS if size <= longest):
        with at_length(size):
            for _ in range(CALLS[size]):
                breed(subject, tuple(sample.draw(size, rng) for _ in range(subject.parents)))


def try_the_end(subject: Subject, breed: Breed, sample: Sample) -> None:
    """A number that stands in for len(genes) can be right for every short genome."""
    parents = sample.unlike(subject.parents, END_SIZE)
    ends = {parent[-END_GENES:] for parent in parents}

    def reached(broods: list[list[Row]]) -> bool:
        return any(child[-END_GENES:] not in ends for brood in broods for child in brood)

    with at_length(END_SIZE):
        broods = gather(subject, breed, parents, ENOUGH_CHANGES, reached)
    if not reached(broods) and not too_few(subject, broods, ENOUGH_CHANGES):
        message = (
            f"It never reaches the end of a long genome. With {END_SIZE} genes, the last "
            f"{END_GENES} were always copied unchanged. Look for a fixed number where the length "
            "of the genome should be."
        )
        end = range(END_SIZE - END_GENES, END_SIZE)
        raise Slip("place-unreachable", message, child_case(parents, broods[0][0], end))


def try_as_in_a_run(subject: Subject, breed: Breed, sample: Sample) -> None:
    """All three, for an operator that can change any gene without cuts."""
    try_repeats(subject, breed, sample)
    try_lengths(subject, breed, sample)
    try_the_end(subject, breed, sample)
