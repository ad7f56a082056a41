"""Which column plays which role."""

from gadesk.engine.errors import InputError
from gadesk.files.data import headings
from gadesk.files.data.numbers import count_numbers, quoted
from gadesk.files.data.table import SAMPLE_ROWS, Table

# The pairs of numbers that each problem can take. The first is assumed if nothing says.
PAIRS = {
    "salesman": (("x", "y"), ("latitude", "longitude")),
    "curve-fit": (("x", "y"),),
    "knapsack": (("weight", "value"),),
}
SHORT = {"lat": "latitude", "lon": "longitude", "long": "longitude", "lng": "longitude"}
MOST_LISTED = 12


def roles_of(problem: str) -> list[str]:
    names = [] if problem == "curve-fit" else ["name"]
    return ["skip", *names, *(role for pair in PAIRS[problem] for role in pair)]


def parse_roles(columns: str) -> list[str]:
    words = [word.strip().lower() for word in columns.split(",")]
    return [SHORT.get(word, word) for word in words]


def chosen_pair(roles: list[str], problem: str, width: int) -> tuple[str, str]:
    """The two roles that hold numbers, once the roles are known to make sense."""
    for role in roles:
        if role not in roles_of(problem):
            known = ", ".join(roles_of(problem))
            raise InputError(f"A column cannot be {quoted(role)} for {problem}. Use {known}.")
    if len(roles) != width:
        raise InputError(
            f"There are {width} columns, but {len(roles)} are named. Use skip for any not wanted."
        )
    if roles.count("name") > 1:
        raise InputError("Only one column can be the name.")
    for pair in PAIRS[problem]:
        if sorted(role for role in roles if role not in ("skip", "name")) == sorted(pair):
            return pair
    wanted = ", or ".join(" and ".join(pair) for pair in PAIRS[problem])
    table = " A distance table must be square, with 0 down its diagonal."
    example = ",".join(["skip"] * (width > 2) + list(PAIRS[problem][0]))
    raise InputError(
        f"Choose one column each for {wanted} (--columns, as in {example}). "
        f"There are {width} columns." + (table if problem == "salesman" and width > 4 else "")
    )


def guess_roles(table: Table, problem: str) -> tuple[list[str], bool]:
    """Roles from the header, else by position, and whether position was needed.

    Where neither settles it, roles are left out, and `chosen_pair` asks for them.
    """
    places = range(table.width)
    meanings = [headings.meaning(table.heading(place)) for place in places]
    sample = Table([], None, table.body[:SAMPLE_ROWS], table.width)
    texts = [[cell for _, cell in sample.column(place) if cell] for place in places]
    numeric = [at for at in places if texts[at] and 2 * count_numbers(texts[at]) >= len(texts[at])]
    pair = max(PAIRS[problem], key=lambda each: len(set(each) & set(meanings)))
    roles = ["skip"] * table.width
    for role in pair:
        named = [place for place in places if meanings[place] == role]
        # Of "y" and "y error", the plainer is meant.
        plain = [place for place in named if len(headings.words(table.heading(place))) == 1]
        for place in plain or named:
            roles[place] = role
    timed = any(headings.TIME.intersection(headings.words(table.heading(at))) for at in numeric)
    if problem == "curve-fit" and timed and "x" in roles and "y" not in roles:
        return ["skip"] * table.width, False  # Beside a time, x may be what was measured.
    missing = [role for role in pair if role not in roles]
    free = [place for place in numeric if roles[place] == "skip"]
    if len(free) > len(missing):
        free = [place for place in free if meanings[place] not in headings.LABELS]
    if len(free) > len(missing) and _counts_up(texts[free[0]]):
        free = free[1:]
    if len(free) == len(missing):
        for place, role in zip(free, missing, strict=True):
            roles[place] = role
    spare = [place for place in places if roles[place] == "skip" and texts[place]]
    names = [place for place in spare if meanings[place] == "name"]
    names += [place for place in spare if place not in numeric]
    if names and "name" in roles_of(problem):
        roles[names[0]] = "name"
    return roles, bool(missing)


def _counts_up(cells: list[str]) -> bool:
    counts = ([str(first + step) for step in range(len(cells))] for first in (0, 1))
    return [cell.lstrip("0") or "0" for cell in cells] in counts


def describe_roles(table: Table, roles: list[str], assumed: bool) -> str:
    parts = []
    for place, role in enumerate(roles):
        heading = table.heading(place)
        called = f" ({quoted(heading)})" if heading and heading.lower() != role else ""
        if role != "skip" or len(roles) <= MOST_LISTED:
            parts.append(f"{place + 1}{called} is {'skipped' if role == 'skip' else role}")
    named = headings.measures(table.header.cells) if table.header else set()
    how = ", one of them assumed." if named.intersection(roles) else ", assumed from their order."
    return f"Column {', '.join(parts)}" + (how if assumed else ".")
