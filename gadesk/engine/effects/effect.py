"""What all effects have in common."""

from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from numpy.typing import NDArray

from gadesk.engine.effects.validation import Expected


@dataclass(frozen=True, slots=True)
class Effect:
    """Every field is an array. They are read-only, so branches and threads can share them."""

    @classmethod
    def name_in_files(cls) -> str:
        return str(vars(cls).get("stored_as", cls.__name__))

    def __post_init__(self) -> None:
        for name in self.field_names():
            getattr(self, name).setflags(False)  # As in `freeze`.

    @classmethod
    def field_names(cls) -> tuple[str, ...]:
        return cls.__match_args__

    def fits(self, expected: Expected) -> bool:
        """Whether it can be applied and shown. This is asked of whatever is read from a file."""
        raise NotImplementedError

    @property
    def arrays(self) -> dict[str, NDArray[Any]]:
        return {name: getattr(self, name) for name in self.field_names()}


AnEffect = TypeVar("AnEffect", bound=Effect, covariant=True)


class Step(NamedTuple, Generic[AnEffect]):
    """One operator's part in a breeding. The two names find its presenter."""

    family: str  # Such as "crossover".
    operator: str  # Such as "one-point".
    effect: AnEffect
