"""Every operator, written rightly with numpy and `rng`."""

import numpy as np


def roulette(values, count, rng):
    return rng.choice(len(values), count, p=values / values.sum())


def sus(values, count, rng):
    pointers = (rng.random() + np.arange(count)) / count
    return rng.permutation(np.searchsorted(values.cumsum(), pointers * values.sum()))


def rank(values, count, rng):
    return roulette(values.argsort().argsort() + 1, count, rng)


def tournament(values, count, rng, k=3):
    met = rng.integers(len(values), size=(count, k))
    return met[np.arange(count), values[met].argmax(axis=1)]


def best_two(values, count, rng, k=5):
    heats = [rng.permutation(len(values))[:k] for _ in range(count // 2)]
    return np.concatenate([met[values[met].argsort()[-2:]] for met in heats])


def truncation(values, count, rng, share=0.3):
    return rng.choice(np.argsort(-values)[: max(1, int(share * len(values)))], count)


def boltzmann(values, count, rng, generation):
    return roulette(np.exp((values - values.max()) * generation / 10), count, rng)


def random(values, count, rng):
    return rng.integers(len(values), size=count)


def one_point(a, b, rng):
    cut = rng.integers(1, len(a))
    return np.concatenate([a[:cut], b[cut:]]), np.concatenate([b[:cut], a[cut:]])


def two_point(a, b, rng):
    i, j = np.sort(rng.choice(np.arange(1, len(a)), 2, replace=False))
    child = a.copy()
    child[i:j] = b[i:j]
    return child


def uniform(a, b, rng):
    mask = rng.random(len(a)) < 0.5
    return np.array([np.where(mask, a, b), np.where(mask, b, a)])


def blend(a, b, rng):
    return a + rng.uniform(-1, 2) * (b - a)


def arithmetic(a, b, rng):
    alpha = rng.random()
    return alpha * a + (1 - alpha) * b, alpha * b + (1 - alpha) * a


def blx(a, b, rng, alpha=0.5):
    gap = alpha * np.abs(a - b)
    return rng.uniform(np.minimum(a, b) - gap, np.maximum(a, b) + gap)


def sbx(a, b, rng, eta=15):
    u = rng.random(len(a))
    beta = np.where(u <= 0.5, 2 * u, 1 / (2 - 2 * u)) ** (1 / (eta + 1))
    return (a + b + beta * (a - b)) / 2, (a + b - beta * (a - b)) / 2


def order(a, b, rng):
    i, j = np.sort(rng.choice(len(a) + 1, 2, replace=False))
    child, rest = np.full(len(a), -1), np.roll(a, -j)
    child[i:j] = b[i:j]
    rest = rest[(rest[:, None] != b[i:j]).all(axis=1)]
    child[(j + np.arange(len(rest))) % len(a)] = rest
    return child


def crossfill(a, b, rng):
    cut = rng.integers(1, len(a))
    rest = np.roll(b, -cut)
    return np.append(a[:cut], rest[a.argsort()[rest] >= cut])


def pmx(a, b, rng):
    i, j = np.sort(rng.choice(np.arange(1, len(a)), 2, replace=False))
    child, in_b = a.copy(), b.argsort()
    child[i:j] = b[i:j]
    for place in [*range(i), *range(j, len(a))]:
        while i <= in_b[child[place]] < j:
            child[place] = a[in_b[child[place]]]
    return child


def cycle(a, b):
    number, in_a = np.zeros(len(a), int), a.argsort()
    while not number.all():
        place, turn = number.argmin(), number.max() + 1
        while not number[place]:
            number[place], place = turn, in_a[b[place]]
    return np.where(number % 2, a, b), np.where(number % 2, b, a)


def edge(a, b, rng):
    beside = np.zeros((len(a), len(a)), int)
    for parent in (a, b):
        beside[parent, np.roll(parent, 1)] += 1
    beside += beside.T.copy()
    child, free = [rng.integers(len(a))], np.ones(len(a), bool)
    while len(child) < len(a):
        free[child[-1]] = False
        if not beside[child[-1], free].any():
            child.reverse()
        liking = 10 * beside[child[-1]] - (beside[:, free] > 0).sum(axis=1) + rng.random(len(a))
        child.append(np.where(free, liking, -np.inf).argmax())
    return np.array(child)


def one_gene(genes, rng):
    genes[rng.integers(len(genes))] ^= 1
    return genes


def repeated(genes, rng, rate=0.3):
    while rng.random() < rate:
        one_gene(genes, rng)
    return genes


def per_gene(genes, rng):
    return genes ^ (rng.random(len(genes)) < 1 / len(genes))


def gaussian(genes, rng, sigma=0.1):
    return genes + rng.normal(0, sigma, genes.shape)


def polynomial(genes, rng, eta=20):
    u, power = rng.random(len(genes)), 1 / (eta + 1)
    return np.clip(genes + np.where(u < 0.5, (2 * u) ** power - 1, 1 - (2 - 2 * u) ** power), 0, 1)


def creep(genes, rng):
    return genes + rng.integers(-2, 3, genes.shape)


def swap(genes, rng):
    places = rng.choice(len(genes), 2, replace=False)
    genes[places] = genes[places[::-1]]
    return genes


def inversion(genes, rng):
    i, j = np.sort(rng.integers(len(genes) + 1, size=2))
    genes[i:j] = genes[i:j][::-1]
    return genes


def insert(genes, rng):
    i, j = np.sort(rng.choice(len(genes), 2, replace=False))
    genes[i + 1 : j + 1] = np.roll(genes[i + 1 : j + 1], 1)
    return genes


def scramble(genes, rng):
    i, j = np.sort(rng.choice(len(genes), 2, replace=False))
    rng.shuffle(genes[i : j + 1])
    return genes
