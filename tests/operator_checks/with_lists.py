"""Every operator, written rightly with plain lists and `random`, and mostly as another variant."""

import math
import random as stream


def roulette(values, count):
    picks = []
    for _ in range(count):
        spin, row = stream.uniform(0, sum(values)), 0
        while spin > values[row] and row < len(values) - 1:
            spin -= values[row]
            row += 1
        picks.append(row)
    return picks


def sus(values, count):
    slices = [value - min(values) + 1 for value in values]
    step = sum(slices) / count
    pointer, edge, picks = stream.uniform(0, step), 0, []
    for row, width in enumerate(slices):
        edge += width
        while pointer < edge and len(picks) < count:
            picks.append(row)
            pointer += step
    return picks


def rank(values, count, s=1.5):
    n, rows = len(values), sorted(range(len(values)), key=values.__getitem__)
    weights = [(2 - s) / n + 2 * i * (s - 1) / (n * (n - 1)) for i in range(n)]
    return stream.choices(rows, weights, k=count)


def tournament(values, count, k=2):
    if not values:
        return []
    rows = range(len(values))
    return [max(stream.sample(rows, k), key=values.__getitem__) for _ in range(count)]


def best_two(values, count):
    picks = []
    while len(picks) < count:
        picks += sorted(stream.sample(range(len(values)), 4), key=lambda row: -values[row])[:2]
    return picks


def truncation(values, count):
    best = sorted(range(len(values)), key=lambda row: -values[row])[: len(values) // 4 + 1]
    return [best[turn % len(best)] for turn in range(count)]


def boltzmann(values, count, temperature=2):
    return stream.choices(range(len(values)), [math.exp(v / temperature) for v in values], k=count)


def random(values, count):
    return [stream.randint(0, len(values) - 1) for _ in range(count)]


def one_point(a, b, rate=0.7):
    if stream.random() > rate:
        return a[:], b[:]
    cut = stream.randint(0, len(a))
    return b[:cut] + a[cut:], a[:cut] + b[cut:]


def two_point(a, b):
    i = stream.randint(0, len(a) - 1)
    j = stream.randint(i, len(a))
    return a[:i] + b[i:j] + a[j:], b[:i] + a[i:j] + b[j:]


def uniform(a, b, bias=0.8):
    return [x if stream.random() < bias else y for x, y in zip(a, b, strict=True)]


def blend(a, b):
    return [stream.uniform(1.5 * x - y / 2, 1.5 * y - x / 2) for x, y in zip(a, b, strict=True)]


def arithmetic(a, b):
    return [(x + y) / 2 for x, y in zip(a, b, strict=True)]


def blx(a, b, alpha=0.3):
    c, d = [], []
    for x, y in zip(a, b, strict=True):
        gamma = (1 + 2 * alpha) * stream.random() - alpha
        c.append((1 - gamma) * x + gamma * y)
        d.append(gamma * x + (1 - gamma) * y)
    return c, d


def sbx(a, b, eta=2):
    child = a[:]
    for place, (x, y) in enumerate(zip(a, b, strict=True)):
        if stream.random() < 0.5:
            u = stream.random()
            beta = (2 * u if u <= 0.5 else 1 / (2 - 2 * u)) ** (1 / (eta + 1))
            child[place] = min(max(((1 + beta) * x + (1 - beta) * y) / 2, 0), 1)
    return child


def order(a, b):
    i, j = sorted(stream.sample(range(len(a)), 2))

    def make(keeper, filler):
        child = [None] * len(a)
        child[i : j + 1] = keeper[i : j + 1]
        for gene in filler:
            if gene not in child:
                child[child.index(None)] = gene
        return child

    return make(a, b), make(b, a)


def crossfill(a, b):
    cut = stream.randrange(len(a))
    return [x[:cut] + [gene for gene in y if gene not in x[:cut]] for x, y in ((a, b), (b, a))]


def pmx(a, b):
    i, j = sorted([stream.randrange(len(a)), stream.randrange(len(a))])
    child = [-1] * len(a)
    child[i : j + 1] = a[i : j + 1]
    for start in range(i, j + 1):
        if b[start] not in child:
            place = start
            while i <= place <= j:
                place = b.index(a[place])
            child[place] = b[start]
    return [b[place] if gene == -1 else gene for place, gene in enumerate(child)]


def cycle(a, b):
    child, place = b[:], 0
    while True:
        child[place] = a[place]
        place = a.index(b[place])
        if place == 0:
            return child


def edge(a, b):
    table = {gene: set() for gene in a}
    for parent in (a, b):
        for place, gene in enumerate(parent):
            table[gene] |= {parent[place - 1], parent[(place + 1) % len(a)]}
    child = [stream.choice([a[0], b[0]])]
    while len(child) < len(a):
        near = table.pop(child[-1])
        for others in table.values():
            others.discard(child[-1])
        child.append(min(sorted(near or table), key=lambda x: (len(table[x]), stream.random())))
    return child


def one_gene(genes):
    at = stream.randrange(len(genes))
    return [*genes[:at], not genes[at], *genes[at + 1 :]]


def repeated(genes):
    for _ in genes:
        if stream.random() > 0.5:
            break
        genes = one_gene(genes)
    return genes


def per_gene(genes, rate=0.01):
    return [1 - gene if stream.random() < rate else gene for gene in genes]


def gaussian(genes, rate=0.2, sigma=1):
    for place in range(len(genes)):
        if stream.random() < rate:
            genes[place] = min(max(genes[place] + stream.gauss(0, sigma), 0), 1)
    return (genes,)


def polynomial(genes, eta=5):
    at, u = stream.randrange(len(genes)), stream.random()
    genes[at] += stream.choice([-1, 1]) * (1 - u ** (1 / (eta + 1)))
    return genes


def creep(genes):
    at = stream.randrange(len(genes))
    genes[at] = min(max(genes[at] + stream.choice([-1, 1]), 0), 9)
    return genes


def swap(genes, rate=0.1):
    if stream.random() < rate:
        i, j = stream.randrange(len(genes)), stream.randrange(len(genes))
        genes[i], genes[j] = genes[j], genes[i]
    return genes


def inversion(genes):
    i, j = sorted(stream.sample(range(len(genes)), 2))
    return genes[:i] + genes[i : j + 1][::-1] + genes[j + 1 :]


def insert(genes):
    gene = genes.pop(stream.randrange(len(genes)))
    genes.insert(stream.randrange(len(genes)), gene)
    return genes


def scramble(genes):
    i, j = sorted(stream.sample(range(len(genes) + 1), 2))
    stretch = genes[i:j]
    stream.shuffle(stretch)
    return genes[:i] + stretch + genes[j:]
