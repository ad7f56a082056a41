"""Everything that determines a run."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from gadesk.engine.arrays import Genes
from gadesk.engine.declared import refuse_unknown
from gadesk.engine.errors import InputError
from gadesk.engine.problem import Problem
from gadesk.engine.settings import Settings
from gadesk.engine.written import WrittenBreeding


@dataclass(frozen=True, eq=False)
class Setup:
    problem: Problem
    settings: Settings
    title: str = ""
    # Founders written by hand, as text. They take the first places, and the rest are random.
    founders: tuple[str, ...] = ()
    first_breeding: WrittenBreeding | None = None

    def __post_init__(self) -> None:
        self.settings.check(self.problem.genome)
        self.written_founders()

    def written_founders(self) -> list[Genes]:
        rows = []
        for number, text in enumerate(self.founders[: self.settings.population], start=1):
            try:
                rows.append(self.problem.genome.parse(text))
            except InputError as error:
                raise InputError(f"Founder {number}: {error}") from None
        return rows

    @property
    def values(self) -> dict[str, Any]:
        """Every setting and problem option by name."""
        return {**dict(self.settings), **dict(self.problem.options)}

    def changed(self, values: Mapping[str, Any]) -> "Setup":
        """This set-up with some settings or problem options replaced."""
        refuse_unknown(values, self.values, "setting of this problem")
        options = {name: values[name] for name in values if name not in Settings.model_fields}
        settings = {name: values[name] for name in values if name not in options}
        return replace(
            self,
            problem=self.problem.with_options(options) if options else self.problem,
            settings=self.settings.changed(settings),
        )
