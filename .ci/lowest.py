"""Print the lowest versions that pyproject.toml allows, one a line, as constraints for pip."""

import re
import sys
import tomllib
from pathlib import Path

PYPROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"


def pinned(requirement: str) -> str:
    found = re.fullmatch(r"([\w.-]+)>=([\d.]+)(,.+)?", requirement)
    if not found:
        sys.exit(f"{requirement} needs a lower bound, written as name>=version.")
    return f"{found[1]}=={found[2]}"


def main() -> None:
    declared = tomllib.loads(PYPROJECT.read_text("utf-8"))
    project = declared["project"]
    requirements = [
        f"python{project['requires-python']}",
        *declared["build-system"]["requires"],
        *project["dependencies"],
        *(each for extra in project["optional-dependencies"].values() for each in extra),
    ]
    print("\n".join(map(pinned, requirements)))


if __name__ == "__main__":
    main()
