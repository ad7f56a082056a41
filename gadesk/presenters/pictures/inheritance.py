"""Who gave each part of a child's picture."""

import numpy as np

from gadesk.drawing.picture_shapes import Shape
from gadesk.engine.arrays import Genes, Ints
from gadesk.presenters.pictures import parts
from gadesk.presenters.pictures.illustration import COLOURS, NEW, Key, pictured
from gadesk.presenters.views.grid_rows import Tint
from gadesk.presenters.words import count
from gadesk.session.frame import Frame

A, B = COLOURS[Tint.A], COLOURS[Tint.B]


def _sources(frame: Frame, child: int) -> list[tuple[Ints, str]]:
    """The keys of the parts that both of a child's parents have, and that each has."""
    problem, made = pictured(frame.problem), frame.scene.birth.family(child)
    keys = [parts.keys_of(problem.unscored(frame.parents.genes[row])) for row in made.givers]
    assert keys[0] is not None and keys[-1] is not None
    if not made.crossed:
        return [(keys[0], COLOURS[Tint.ELITE] if made.elite else B if made.second_child else A)]
    return [(np.intersect1d(keys[0], keys[-1]), "plain"), (keys[0], A), (keys[-1], B)]


def inherited(frame: Frame, child: int, genes: Genes, tints: Ints) -> list[Shape]:
    """A child's portrait. A road is inherited if a parent has it, wherever its genes stand."""
    problem = pictured(frame.problem)
    shapes = problem.unscored(genes)
    if parts.keys_of(shapes) is None:
        return parts.by_gene(shapes, tints, "ink")
    unmutated = parts.keys_of(problem.unscored(frame.scene.birth.unmutated(child)))
    assert unmutated is not None
    rules = [(np.intersect1d(keys, unmutated), colour) for keys, colour in _sources(frame, child)]
    return parts.by_key(shapes, [*rules, (unmutated, NEW)], COLOURS[Tint.MUTATION])


def given(frame: Frame, child: int, side: int, shapes: list[Shape], passed_on: Ints) -> list[Shape]:
    """A parent's keyed parts, with those that its child has in colour."""
    sources = _sources(frame, child)
    kept = [(np.intersect1d(keys, passed_on), colour) for keys, colour in sources]
    return parts.by_key(shapes, [each for each in kept if each[1] != (B, A)[side]], "unused")


def tally(frame: Frame, child: int, keys: Ints) -> list[Key]:
    """How many of a child's keyed parts come from where."""
    noun, made = pictured(frame.problem).part, list[Key]()
    names = {"plain": "that both have", A: "of A's", B: "of B's", COLOURS[Tint.ELITE]: "kept"}
    for theirs, colour in _sources(frame, child):
        theirs_too = np.isin(keys, theirs)
        number, keys = int(theirs_too.sum()), keys[~theirs_too]
        made.append(
            Key(f"{f'{number:,}' if made else count(number, noun)} {names[colour]}", colour)
        )
    return [*made, Key(f"{len(keys):,} new", NEW, "dashes")]
