"""Order the jobs in a paint shop so that the day costs least.

As in Smith's article, a schedule is a sequence of letters. Changing colour takes time, and every
hour that a job is late costs money.
"""

import gadesk

# Each job's colour, the hours it takes, and the hour at which it is due.
JOBS = {
    "A": ("red", 2, 6),
    "B": ("white", 3, 5),
    "C": ("blue", 1, 16),
    "D": ("red", 4, 14),
    "E": ("white", 2, 25),
    "F": ("blue", 3, 19),
    "G": ("red", 1, 9),
    "H": ("white", 2, 4),
    "I": ("blue", 2, 21),
    "K": ("red", 3, 27),
}
CLEANING_HOURS = 1
CLEANING_COST = 20
COST_OF_AN_HOUR_LATE = 10


def cost(order):
    total, hour, in_the_gun = 0, 0, None
    for job in order:
        colour, hours, due = JOBS[job]
        if in_the_gun not in (None, colour):
            hour += CLEANING_HOURS
            total += CLEANING_COST
        hour, in_the_gun = hour + hours, colour
        total += COST_OF_AN_HOUR_LATE * max(hour - due, 0)
    return total


problem = gadesk.Problem(gadesk.Permutation(list(JOBS)), cost, minimise=True)
settings = {"population": 40, "generations": 60}

if __name__ == "__main__":
    print(gadesk.solve(problem, **settings))
