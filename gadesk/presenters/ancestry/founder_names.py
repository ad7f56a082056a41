"""Founders have given names, since a number such as #3 is whoever is in that row now."""

from gadesk.presenters.words import parent

NAMES = """
    Ada Ben Cleo Dev Eli Fay Gus Hana Ivo Jo Kai Lea Mo Nia Omar Pia Quin Raj Sam Tao Uma Vic Wen
    Xia Yan Zoe Abe Bea Cy Dara Eva Finn Gia Hal Ida Jin Kim Lou Mei Ned Ola Paz Rosa Sol Tia Ugo
    Val Wes Yui Zak Ali Bo Cal Dina Emi Flo Gil Hugo Ines Jay Kofi Liv Mia Noor Otto Pat Ren Sue
    Tom Uri Vera Wim Yara Zia Amy Bram Cora Dan Enzo Femi Gwen Hiro Isa Juan Kit Lars Milo Nell
    Oz Pim Rui Sana Tess Una Vito Wyn Yves Zed Arlo Bibi
""".split()  # noqa: SIM905


def founder(row: int) -> str:
    """Ada to Bibi, and then Ada-2 and so on."""
    lap, place = divmod(row, len(NAMES))
    return f"{NAMES[place]}-{lap + 1:d}" if lap else NAMES[place]


def introduced(row: int) -> str:
    """With its row, by which Watch knows it."""
    return f"the founder {founder(row)} ({parent(row)} of generation 0)"


def ancestor(generation: int, row: int) -> str:
    """Whoever was born in that row of that generation."""
    return parent(row) if generation else founder(row)
