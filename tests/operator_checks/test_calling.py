import pytest

from gadesk.engine.errors import InputError
from gadesk.user_code.calling import caller


@pytest.mark.parametrize(
    ("function", "given"),
    [
        (lambda a, b, rng: (a, b, rng), (1, 2, "rng")),
        (lambda mum, dad: (mum, dad), (1, 2)),
        (lambda a, b, r, /: (a, b, r), (1, 2, "rng")),
        (lambda rng, a, b: (a, b, rng), (1, 2, "rng")),
        (lambda a, b, rate=0.5: (a, b, rate), (1, 2, 0.5)),
        (lambda a, b, rate=0.5, rng=None: (a, b, rate, rng), (1, 2, 0.5, "rng")),
        (lambda a, b, generation, *, rng, **more: (a, b, generation, rng), (1, 2, 7, "rng")),
        (lambda *arguments: arguments, (1, 2, "rng")),
    ],
)
def test_a_function_gets_what_it_asks_for(function, given):
    assert caller(function, "crossover")((1, 2), "rng", 7) == given


def test_improve_gets_rng_only_by_name():
    assert caller(sorted, "improve")(([2, 1],), "rng", 7) == [1, 2]
    assert caller(lambda genes, rng: rng, "improve")((1,), "rng", 7) == "rng"
    with pytest.raises(InputError, match=r"def improve\(genes\):"):
        caller(lambda genes, r: r, "improve")


@pytest.mark.parametrize(
    "function", [3, lambda values: 0, lambda values, rng: 0, lambda values, count, k: 0]
)
def test_a_refusal_gives_the_signature(function):
    with pytest.raises(InputError, match=r"def selection\(values, count, rng\):"):
        caller(function, "selection")
