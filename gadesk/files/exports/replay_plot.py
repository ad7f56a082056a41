"""The replay's plot, which is one for all of its generations."""

import math

from gadesk.drawing.shapes import LARGEST_DRAWN
from gadesk.files.exports.replay_parts import Parts
from gadesk.history.run import Branch
from gadesk.history.schedule import changes_until, environment_of
from gadesk.presenters import words
from gadesk.presenters.views.plot_data import MOST_MARKS
from gadesk.settings.setup import Setup

MOST_EARLIER_POINTS = 500


def plot_of(setup: Setup, branch: Branch, generations: range) -> Parts:
    """A point is [generation, best, mean, worst, whether the best fell]. The past is thinned."""
    problem, timeline, points = setup.problem, branch.timeline, []
    environment = environment_of(setup, branch.schedule)

    def height(value: float | None) -> float | None:
        """A value that has no place on the axis leaves a gap."""
        if value is None or not abs(value) < LARGEST_DRAWN:
            return None
        if problem.spans_powers:
            return math.log10(value) if value > 0 else None
        return float(value)

    earlier = range(0, generations.start, generations.start // MOST_EARLIER_POINTS + 1)
    for number in (*earlier, *generations):
        brief = timeline[number].summary
        fell = problem.better(timeline[max(number - 1, 0)].summary.best, than=brief.best)
        fell &= not environment.changes_at(number)
        points.append([number, *map(height, (brief.best, brief.mean, brief.worst)), fell])
    count, numbers = setup.settings.islands, [*earlier, *generations]
    bests = timeline.island_bests(generations[-1], count)[numbers].T.tolist() if count > 1 else []
    changes = changes_until(setup, branch.schedule, generations[-1], MOST_MARKS)
    goal_name, goal = words.goal_line(setup)
    return {
        "points": points,
        "islands": [[height(value) for value in each] for each in bests],
        "optimum": height(goal),
        "optimumName": goal_name,
        "minimise": problem.minimise,
        "logarithmic": problem.spans_powers,
        "changes": [[each.generation, words.settings(each.values)] for each in changes],
    }
