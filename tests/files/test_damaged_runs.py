"""Damage to a saved run's zip or to its arrays' headers is refused with one clear message."""

import io
import random
import struct
import tracemalloc
import zipfile

import numpy as np
import pytest

import gadesk
from gadesk.files.saved_runs.opening import open_run
from tests.helpers import cli

FOUNDERS = "branch0/founders.npy"


@pytest.fixture
def saved(tmp_path):
    (towns := tmp_path / "towns.csv").write_text("Ash,0,0\nBay,4,1\nCove,2,7\nDale,9,3\n")
    flags = "--seed", 1, "--population", 4, "--generations", 1, "--keep-going"
    cli("run", "salesman", "--data", towns, *flags, "--save", tmp_path / "run.gadesk")
    return tmp_path / "run.gadesk"


def member(path, name):
    with zipfile.ZipFile(path) as archive:
        return archive.read(name)


def with_member(path, name, content):
    """A sound zip, so that its checksums do not catch the damage first."""
    bad = path.with_name("bad.gadesk")
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(bad, "w") as target:
        for each in source.namelist():
            target.writestr(each, content if each == name else source.read(each))
    return bad


def npy(header):
    return b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header.encode()


def refusal(path):
    try:
        open_run(path)
    except gadesk.InputError as error:
        return str(error).removeprefix(f"{path}: ")
    return None


@pytest.mark.parametrize(
    "header",
    [
        "{'descr': '<i2', 'fortran_order': False, 'shape': (4, 4",
        "{'descr': '<i2', 1: False, 'shape': (4, 4)}",
        "{[]: 1}",
        "{'descr': (), 'fortran_order': False, 'shape': (4, 4)}",
        f"{{'descr': '<i2', 'fortran_order': False, 'shape': (0, {10**30})}}",
        "  {\n}\n x",
        "(" * 5_000,
    ],
    ids=lambda header: header[:40],
)
def test_a_bad_header_is_called_damage_by_the_command_and_the_api(saved, header):
    bad = with_member(saved, FOUNDERS, npy(header))
    result = cli("run", bad)
    assert result.exit_code == 2 and "incomplete or damaged" in result.stderr
    with pytest.raises(gadesk.InputError, match="incomplete or damaged"):
        gadesk.history(bad)


def test_any_changed_byte_of_a_header_is_refused_or_does_no_harm(saved):
    stream, whole = random.Random(1), member(saved, FOUNDERS)
    for at in range(whole.index(b"}") + 1):
        for byte in stream.sample(b"\0\n\xff(){}[]',:-09", 3):
            said = refusal(
                with_member(saved, FOUNDERS, whole[:at] + bytes([byte]) + whole[at + 1 :])
            )
            assert said is None or "damaged" in said


def test_any_changed_byte_of_the_zip_is_refused_or_does_no_harm(saved):
    stream, whole, bad = random.Random(1), saved.read_bytes(), saved.with_name("bad.gadesk")
    with zipfile.ZipFile(saved) as archive:
        listed_from = archive.start_dir
    first_entry, last_record = range(listed_from, listed_from + 70), range(-22, 0)
    refused = 0
    for at in [*first_entry, *last_record, *stream.sample(range(2, len(whole)), 200)]:
        for byte in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA, 255):
            content = bytearray(whole)
            content[at] = byte
            bad.write_bytes(content)
            said = refusal(bad)
            assert said is None or "damaged" in said or said == "This is not a saved gadesk run."
            refused += said is not None
    assert refused > 500


def test_sizes_that_are_claimed_are_never_allocated(saved):
    claim = "{'descr': '<i2', 'fortran_order': False, 'shape': (20000, 20000)}"
    in_header, in_zip = with_member(saved, FOUNDERS, npy(claim)), saved.with_name("zip.gadesk")
    content = bytearray(saved.read_bytes())
    entry = content.index(b"PK\x01\x02")
    struct.pack_into("<II", content, entry + 20, 900_000_000, 900_000_000)
    in_zip.write_bytes(content)
    tracemalloc.start()
    try:
        said = [refusal(in_header), refusal(in_zip)]
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert all("damaged" in each for each in said) and peak < 20_000_000


def test_text_that_holds_no_characters_is_damage(saved):
    names = member(saved, "problem0/names.npy")
    assert np.load(io.BytesIO(names))[-1] == "Dale"
    bad = with_member(saved, "problem0/names.npy", names[:-1] + b"\x7f")
    assert refusal(bad) == "The file is incomplete or damaged."
