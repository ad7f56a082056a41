"""Could some cut have made this child, and is every cut reached?"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial

from gadesk.operator_checks.cases import Parents, Row, child_case, differences, family_case, row
from gadesk.operator_checks.checked_function import Subject
from gadesk.operator_checks.crossover.textbook_variants import Cut, Variant
from gadesk.operator_checks.finding import Slip, smallest
from gadesk.operator_checks.mutation.coverage import (
    CHANGES_A_PLACE,
    RANGES,
    every_place_changes,
    untouched,
)
from gadesk.operator_checks.run_inputs import ENOUGH_CHANGES, at_length
from gadesk.operator_checks.statistical_tests import Breed, gather, too_few

CALLS_A_SIZE = 150
# Every child of a genome this long can still be listed. Some cut must come after the near genes.
LONG_SIZE, NEAR_GENES = 20, 14


@cache
def outcomes(variant: Variant, parents: Parents) -> dict[Cut, set[Row]]:
    """The children of each cut, with either parent first."""
    return {
        cut: {variant.make(*parents, *cut), variant.make(*parents[::-1], *cut)}
        for cut in variant.allowed(len(parents[0]))
    }


@cache
def possible(variant: Variant, parents: Parents) -> set[Row]:
    """A copy is possible, since a function may have a rate of its own."""
    return set(parents).union(*outcomes(variant, parents).values())


@dataclass
class CutExam:
    subject: Subject
    breed: Breed
    variants: tuple[Variant, ...]
    rule: str  # What a right child is, in a sentence.

    def __post_init__(self) -> None:
        self._suited = list(self.variants)  # Those that explain every child so far.

    def run(self, parents_of: Callable[[int], list[Parents]], sizes: tuple[int, ...]) -> str:
        """Returns a sentence on which variant it is, if there is more than one."""
        for size in sizes:
            self.explain(parents_of(size))
        reach = partial(self._reach, parents_of)
        try:
            variant = reach(sizes[-1])
        except Slip as slip:
            raise smallest(slip, reach, sizes[:-1]) from None
        return f" It seems to {variant.name}." if variant.name and self._suited else ""

    def try_long(self, parents: Parents) -> None:
        """A number that stands in for len(genes) can be right for every short genome."""
        near = set(parents).union(
            *(
                children
                for variant in self._suited or self.variants
                for cut, children in outcomes(variant, parents).items()
                if max(cut) <= NEAR_GENES
            )
        )

        def far(broods: list[list[Row]]) -> bool:
            return any(child not in near for brood in broods for child in brood)

        with at_length(LONG_SIZE):
            broods = gather(self.subject, self.children, parents, ENOUGH_CHANGES, far)
        if not far(broods) and not too_few(self.subject, broods, ENOUGH_CHANGES):
            name = "cut-unreachable" if len(parents) == 2 else "place-unreachable"
            message = (
                f"It never reaches the end of a long genome. With {LONG_SIZE} genes, it never "
                f"picks a place after gene {NEAR_GENES + 1}. Look for a fixed number where the "
                "length of the genome should be."
            )
            raise Slip(name, message, child_case(parents, broods[0][0], ()))

    def explain(self, all_parents: list[Parents]) -> None:
        for parents in all_parents:
            for _ in range(CALLS_A_SIZE // len(all_parents)):
                self.children(self.subject, parents)

    def children(self, subject: Subject, parents: Parents) -> list[Row]:
        children = self.breed(subject, parents)
        for child in children:
            suited = [each for each in self._suited if child in possible(each, parents)]
            if not suited and not any(child in possible(each, parents) for each in self.variants):
                raise self._impossible(parents, child)
            self._suited = suited
        return children

    def _impossible(self, parents: Parents, child: Row) -> Slip:
        right = {each for variant in self.variants for each in possible(variant, parents)}
        right = right - set(parents) or right  # Parents that are much alike make only copies.
        nearest = min(sorted(right), key=lambda x: len(differences(x, child)))
        shown = row("nearest right child", nearest, (), parents)
        what = "cut" if len(parents) == 2 else "choice of two places"
        return self.subject.slip(
            "impossible-child",
            f"No {what} could have made this child. {self.rule}",
            child_case(parents, child, differences(child, nearest), shown),
        )

    def _missing(self, parents: Parents, seen: Iterable[Row]) -> tuple[Variant, list[Cut]]:
        """The variant that comes nearest to being all there, and its cuts that are not."""
        made = {*seen, *parents}  # A cut that only makes a copy cannot be told from no cut.

        def lacking(variant: Variant) -> tuple[Variant, list[Cut]]:
            children = outcomes(variant, parents)
            return variant, [c for c in variant.needed(len(parents[0])) if not children[c] & made]

        return min(map(lacking, self._suited or self.variants), key=lambda each: len(each[1]))

    def _reach(self, parents_of: Callable[[int], list[Parents]], size: int) -> Variant:
        likeliest = (self._suited or self.variants)[0]
        # The parents for whom the fewest cuts make the same child.
        parents = max(parents_of(size), key=lambda each: len(possible(likeliest, each)))
        enough = (
            20 * size**2
        )  # A fair way of choosing gives each cut a chance of 1 / size² or more.

        def done(broods: list[list[Row]]) -> bool:
            return not self._missing(parents, (child for each in broods for child in each))[1]

        broods = gather(self.subject, self.children, parents, enough, done)
        seen = {child for brood in broods for child in brood}
        variant, missing = self._missing(parents, seen)
        unmade = [variant.make(*parents, *cut) for cut in missing]
        if len(parents) == 1:
            still = set(untouched(parents[0], seen))
            if any(still.intersection(differences(parents[0], child)) for child in unmade):
                enough = CHANGES_A_PLACE * size  # A whole place is missed, which shows sooner.
        if not missing or too_few(self.subject, broods, enough):
            return variant
        never = unmade[0]
        case = family_case(parents, row("never made", never, (), parents))
        fixed = any(seen <= {*made, *parents} for made in outcomes(variant, parents).values())
        if len(parents) == 2:
            raise Slip(*_unreached_cut(missing, size, fixed), case)
        if fixed:
            message = "It always picks the same places. Draw them at random, inside the function."
            raise Slip("fixed-places", message, case)
        every_place_changes(parents, seen, never)
        first, second = sorted(missing[0])
        message = (
            f"Some pairs of places are never picked. Genes {first + 1} and {second + 1} of {size} "
            f"are one such pair. {RANGES}"
        )
        raise Slip("place-unreachable", message, case)


def _unreached_cut(missing: list[Cut], size: int, fixed: bool) -> tuple[str, str]:
    if fixed:
        return "fixed-cut", "The cut never moves. Draw it at random, inside the function."
    where = " and ".join(f"after gene {cut}" for cut in missing[0])
    facts = f"With {size} genes it never cuts {where}. A cut can be from 1 to {size - 1}. {RANGES}"
    if all({1, size - 1} & set(cut) for cut in missing):
        return "cut-off-by-one", f"The cut is off by one. {facts}"
    return "cut-unreachable", f"Some cuts are never made. {facts}"
