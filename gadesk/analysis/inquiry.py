"""A question put to a run's history, and the work of answering it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gadesk.analysis.ancestry import FamilyTree, FounderShares, family_tree, founder_shares, trace
from gadesk.analysis.gene_pool import GenePool, gene_pool
from gadesk.analysis.losses import Loss, lost_answers, lost_variety
from gadesk.analysis.schemata import SchemaCourse, course_of, follow_schema
from gadesk.analysis.suggested_schema import telling_schema
from gadesk.history.history import History


@dataclass(frozen=True)
class Inquiry:
    question: str
    history: History
    row: int
    pattern: str = ""  # With none, a telling one is found.
    revealed: bool = False

    @property
    def knows_answer(self) -> bool:
        problem = self.history.problem
        return problem.answer is not None and (self.revealed or problem.secret is None)

    def answer(self) -> Any:
        return QUESTIONS[self.question].work(self)


def _family(inquiry: Inquiry) -> tuple[FamilyTree, FounderShares]:
    return family_tree(inquiry.history, inquiry.row), founder_shares(inquiry.history)


def _pool(inquiry: Inquiry) -> tuple[GenePool, list[Loss]]:
    history = inquiry.history
    if inquiry.knows_answer:
        pool = gene_pool(history, history.problem.answer)
        return pool, lost_answers(pool, history)
    pool = gene_pool(history, history.latest.genes[inquiry.row])
    return pool, lost_variety(pool, history)


def _schema(inquiry: Inquiry) -> SchemaCourse:
    if inquiry.pattern:
        return follow_schema(inquiry.history, inquiry.pattern)
    return course_of(inquiry.history, telling_schema(inquiry.history))


@dataclass(frozen=True)
class AncestryQuestion:
    title: str
    work: Callable[[Inquiry], Any]


QUESTIONS = {
    "origins": AncestryQuestion(
        "Where did this gene come from?", lambda it: trace(it.history, it.row, forebears=True)
    ),
    "tree": AncestryQuestion("Family tree", _family),
    "pool": AncestryQuestion("Gene pool", _pool),
    "schemata": AncestryQuestion("Schemata", _schema),
}
