"""Every number in a data file is accounted for, or the file is refused with a way to settle it."""

import json
import random
import re
from contextlib import suppress

import pytest
from click.testing import CliRunner

from gadesk.api import make_setup
from gadesk.cli.main import gadesk
from gadesk.engine.errors import InputError
from gadesk.files.data.choices import line_roles
from gadesk.files.exports.setup_text import as_toml
from gadesk.files.setups import load_setup

BARE = "3 20\n5 33\n6 41\n"
NAMED = "map,3,20\nsaw,5,33\npot,6,41\n"
HEADED = "item,weight,value\n" + NAMED
POINTS = "0 2\n1 3\n2 10\n3 29\n5 127\n"
BY_WEIGHT = {"columns": "weight,value"}
TRIANGLE = [[0, 6, 8], [6, 0, 10], [8, 10, 0]]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "sample.txt"


@pytest.fixture
def read(path):
    def read_one(content, problem, **keys):
        path.write_text(content, "utf-8")
        return make_setup(problem, {"data": path, **keys}).problem

    return read_one


def cli(*words):
    result = CliRunner().invoke(gadesk, [str(word) for word in words])
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize(
    ("content", "keys"),
    [
        ("8\n3\n" + NAMED, {}),
        ("3,,\n8,,\n" + NAMED, {}),
        ("3 8\n" + NAMED, {}),
        ("8 3\nvalue weight\n20 3\n33 5\n41 6\n", {}),
        ("3\n8\n" + BARE, BY_WEIGHT),
        ("Lab 2\n\n3\n8\n" + BARE, BY_WEIGHT),
        ("3\n" + BARE + "8\n", BY_WEIGHT),
        ("3\n1 20 3\n2 33 5\n3 41 6\n8\n", {"columns": "skip,value,weight"}),
        ("1\n\n3\n8\n" + BARE, BY_WEIGHT),
        ("Made in 2024\n1\n8 3\n" + BARE, BY_WEIGHT),
        ("2\n9\n2\n1 1\n4 4\n8\n3\n" + BARE, {**BY_WEIGHT, "case": 2}),
        ("3 8\n" + BARE + "\n2 9\n1 1\n4 4\n", {**BY_WEIGHT, "case": 1}),
        ("item,value,weight,,Capacity,8\nmap,20,3\nsaw,33,5\npot,41,6\n", {}),
        ("item,weight,value\nmap,3,20,,Limit: 8 kg\nsaw,5,33\npot,6,41\n", {}),
        ("item,weight,value,capacity\nmap,3,20,8\nsaw,5,33\npot,6,41,8\n", {}),
        ("3\t20\n5   33\n" + "6\t41\n", {**BY_WEIGHT, "capacity": 8}),
        ("Lab 2 kit\n" + HEADED, {"capacity": 8}),
    ],
)
def test_the_same_knapsack_in_each_layout(read, content, keys):
    problem = read(content, "knapsack", **keys)
    assert (problem.weights.tolist(), problem.capacity, problem.optimum) == ([3, 5, 6], 8, 53)


@pytest.mark.parametrize(
    ("content", "keys", "line", "settled"),
    [
        ("8\n" + NAMED, {}, 1, "1=capacity"),
        ("8 3\n" + BARE, BY_WEIGHT, 1, "1=capacity+count"),
        ("3 8\n" + BARE, {**BY_WEIGHT, "capacity": 8}, 1, "1=count+capacity"),
        ("My bag holds 8kg\n" + HEADED, {}, 1, "1=capacity"),
        ("item,weight,value\nBag,8,0\n" + NAMED, {}, 2, "2=capacity"),
        (HEADED + "max weight,8,0\n", {}, 5, "5=capacity"),
        ("Capacity;0;8\n" + HEADED.replace(",", ";"), {}, 1, "1=capacity"),
        (HEADED + "Limit: 8 or 9\n", {"capacity": 8}, 5, "5=skip"),
        ("item,weight,value,,Budget,8\n" + NAMED, {}, 1, "1=header+capacity"),
        (HEADED + "Razem,14,94\n", {"capacity": 8}, 5, "5=skip"),
        ("item,weight,value\nAll,14,94\n" + NAMED, {"capacity": 8}, 2, "2=skip"),
        (HEADED + "Total,14,94\n", {"capacity": 8}, 5, "5=skip"),
        ("3\n8\n53\n" + NAMED, {"lines": "1=count,2=capacity"}, 3, "3=skip"),
    ],
)
def test_an_ambiguous_knapsack_is_settled_by_the_flag_it_names(read, content, keys, line, settled):
    with pytest.raises(InputError, match=rf"Line {line}: .*--lines.*{re.escape(settled)}"):
        read(content, "knapsack", **keys)
    lines = ",".join(filter(None, [keys.get("lines"), settled]))
    problem = read(content, "knapsack", **keys | {"lines": lines})
    assert (problem.weights.tolist(), problem.capacity, problem.optimum) == ([3, 5, 6], 8, 53)


def with_column(heading, *cells):
    lines = zip(HEADED.split(), (heading, *cells), strict=True)
    return "Capacity,8\n" + "".join(f"{line},{cell}\n" for line, cell in lines)


@pytest.mark.parametrize(
    ("content", "problem", "columns"),
    [
        (with_column("quantity", 2, 1, 4), "knapsack", "name,weight,value,skip"),
        (with_column("quantity", 1, 2, 3), "knapsack", "name,weight,value,skip"),
        (with_column("Anzahl", 2, 2, 2), "knapsack", "name,weight,value,skip"),
        (with_column("number", 2, 1, 4), "knapsack", "name,weight,value,skip"),
        (with_column("no. of items", 2, 1, 4), "knapsack", "name,weight,value,skip"),
        (with_column("volume", 2.5, "", 4), "knapsack", "name,weight,value,skip"),
        ("x,y,repeats\n1,4,9\n2,7,1\n3,9,3\n", "curve-fit", "x,y,skip"),
        ("x,y,height\n1,4,9\n2,7,1\n3,9,3\n", "salesman", "x,y,skip"),
        ("from,to,km,toll\nP,Q,6,9\nP,R,8,1\nQ,R,9,3\n", "salesman", "from,to,distance,skip"),
    ],
)
def test_a_column_of_numbers_is_left_out_only_on_request(read, content, problem, columns):
    with pytest.raises(InputError, match=rf"Column \d, .* left out.*--columns {columns}\)"):
        read(content, problem)
    assert read(content, problem, columns=columns).data.how.startswith("3 ")


@pytest.mark.parametrize(
    "column", [("id", 17, 4, 90), ("no", 1, 2, 3), ("item number", 7, 3, 5), ("note", "a", 2, "c")]
)
def test_a_column_that_only_labels_the_rows_is_left_out_unasked(read, column):
    assert read(with_column(*column), "knapsack").optimum == 53


def test_a_capacity_is_made_up_only_when_no_number_could_be_it(read):
    assert read(HEADED, "knapsack").capacity == pytest.approx(5.6)
    assert read("3\n" + NAMED, "knapsack", lines="1=count").capacity == pytest.approx(5.6)
    assert read("3\n" + NAMED, "knapsack", lines="1=capacity").capacity == 3


@pytest.mark.parametrize(
    ("content", "problem", "keys", "cause"),
    [
        ("3\n" + NAMED, "knapsack", {}, "Line 1: 3 could be the count or the capacity"),
        ("Capacity,\n" + HEADED, "knapsack", {}, "Line 1: 'Capacity' has no number"),
        ("4 80\n" + BARE, "knapsack", BY_WEIGHT, "Line 1: .* though 3 rows follow"),
        ("3\n8\n" + BARE, "knapsack", {}, "Line 3: .*--columns"),
        ("1 20 3\n2 33 5\n3 41 6\n", "knapsack", {}, "Line 1: .*--columns"),
        ("thing,gain,load\n" + NAMED, "knapsack", {}, "Line 1: .*--columns"),
        ("w,v,max\n3,20,8\n5,33\n", "knapsack", {}, "--columns weight,value,capacity"),
        ("w,v,capacity\n3,20,8\n5,33,9\n", "knapsack", {}, "capacity is given twice"),
        (BARE + "8\n", "knapsack", BY_WEIGHT, "Line 4: A number is missing"),
        ("4\n" + BARE + "8\n", "knapsack", BY_WEIGHT, "Line 5: A number is missing"),
        ("2\n1 9\n1 1\n3 8\n" + BARE, "knapsack", BY_WEIGHT, "2 test cases.*--case"),
        ("1\n3 8\n" + BARE, "knapsack", {**BY_WEIGHT, "case": 2}, "from 1 to 1"),
        ("4\n" + NAMED, "knapsack", {"lines": "1=count"}, "The count is 4, but there are 3"),
        (NAMED, "knapsack", {"lines": "1=capacity"}, "Line 1: .* needs one number"),
        (NAMED, "knapsack", {"lines": "1=degree"}, "roles for knapsack are"),
        (NAMED, "knapsack", {"lines": "9=skip"}, "Line 9 is empty"),
        (NAMED, "knapsack", {"lines": "1-2=skip,2=data"}, "Line 2 is given two roles"),
        (NAMED, "knapsack", {"lines": "1-3=skip"}, "No line is left"),
        ("5 3\n" + POINTS, "curve-fit", {}, "Line 1: .*1=data or 1=count.degree"),
        ("day,size,spread\n1,4,0.2\n2,7,0.1\n3,9,0.3\n", "curve-fit", {}, "Line 1: .*--columns"),
        ("1,4,0.2\n2,7,0.1\n3,9,0.3\n", "curve-fit", {}, "Line 1: .*--columns"),
        ("number of cooks,meals,spread\n1,4,2\n2,7,1\n3,9,3\n", "curve-fit", {}, "--columns"),
        ("n=5, degree=3\n" + POINTS, "curve-fit", {}, "Line 1: This mentions a degree"),
        ("Knapsack,8,8\n" + NAMED, "knapsack", {}, "Line 1: This could be the sack"),
        ("x,y,z\n1,2,3\n4,5,9\n", "salesman", {}, "Column 3, 'z', would be left out"),
        ("2\n1 2\n4 5\nEOF\n", "salesman", {}, "Line 4: .*4=skip"),
        ("7\nsome words\nx y\n" + POINTS, "curve-fit", {}, "Line 1: '7' is not the count"),
        ("0\t1.500\t900\n1.500\t0\t2.100\n900\t2.100\t0", "salesman", {}, "Line 1: .*1.5 or 1500"),
        ("0,1.500,900\n1.500,0,2.100\n900,2.100,0", "salesman", {}, "Line 1: .*1.5 or 1500"),
        ("A,5.5°,7°\nB,6°,9°\n", "salesman", {}, "in degrees"),
        ("lat,ns,lon,ew\n5,S,7,O\n6,N,9,O\n", "salesman", {}, "compass letters"),
        ("x,y\n5N,7E\n6N,9W\n", "salesman", {"columns": "x,y"}, "Line 2: .* is latitude, not x"),
        ("A,5°61'N,7E\nB,6N,9W\n", "salesman", {}, "Line 1"),
        ("A,B,6\nA,C,8\n", "salesman", {}, "from 'B' to 'C'"),
        ("A,B,6\nA,C,8\nB,C,9\nA,B,7\n", "salesman", {}, "Line 1: .* another distance"),
    ],
)
def test_what_is_unexplained_is_refused(read, content, problem, keys, cause):
    with pytest.raises(InputError, match=cause):
        read(content, problem, **keys)


@pytest.mark.parametrize(
    ("content", "keys"),
    [
        ("1\n5 3\n" + POINTS, {}),
        ("5\n3\n" + POINTS, {}),
        ("Degree: 3\n" + POINTS, {}),
        ("5 3\n" + POINTS, {"lines": "1=count+degree"}),
        ("1\n5 1\n" + POINTS, {"degree": 3}),
        ("2\n3 1\n0 0\n1 1\n2 2\n5 3\n" + POINTS, {"case": 2}),
        (",p,q\n0,0,2\n1,1,3\n2,2,10\n3,3,29\n4,5,127\n", {"degree": 3}),
    ],
)
def test_the_same_cubic_in_each_layout(read, content, keys):
    problem = read(content, "curve-fit", **keys)
    assert problem.solution(problem.basis.best) == pytest.approx([2, 0, 0, 1], abs=1e-9)


def test_a_point_that_looks_like_a_count_can_be_called_data(read):
    assert read("5 3\n" + POINTS, "curve-fit", lines="1=data").y.tolist()[:2] == [3, 2]


def test_a_degree_that_is_given_outranks_the_files(path):
    path.write_text("2\n3 1\n0 0\n1 1\n2 2\n5 3\n" + POINTS + "end\n")
    keys = {"data": path, "case": 2, "lines": "12=skip"}
    flags = [word for key, value in keys.items() for word in (f"--{key}", value)]
    for more, genes in (([], 4), (["--degree", 2], 3)):
        run = json.loads(cli("run", "curve-fit", *flags, *more, "--generations", 0, "--json"))
        assert len(run["best"]["solution"]) == genes
    saved = path.with_suffix(".toml")
    saved.write_text(as_toml(make_setup("curve-fit", {**keys, "degree": 2})))
    assert load_setup(str(saved)).problem.degree == 2
    assert make_setup(saved, {"decimal_mark": "point"}).problem.degree == 2


@pytest.mark.parametrize(
    ("content", "keys"),
    [
        (",,P,Q,R\n1,P,0,6,8\n2,Q,6,0,10\n3,R,8,10,0\n", {}),
        ("no,town,1,2,3\n1,P,0,6,8\n2,Q,6,0,10\n3,R,8,10,0\n", {}),
        (",,1,2,3\n,,P,Q,R\n1,P,0,6,8\n2,Q,6,0,10\n3,R,8,10,0\n", {}),
        ("3\nP\nQ\nR\n0 6 8\n6 0 10\n8 10 0\n", {}),
        ("2\n3\n0 1 1\n1 0 1\n1 1 0\n3\n0 6 8\n6 0 10\n8 10 0\n", {"case": 2}),
        ("miles,from,to\n6,P,Q\n8,P,R\n10,Q,R\n", {}),
        ("P Q 6\nP R 8\nR Q 10\nQ P 6\n", {}),
        ("source,target,weight\n2,3,10\n1,2,6\n1,3,8\n", {}),
        ("0 1 6\n0 2 8\n1 2 10\n", {"columns": "from,to,distance"}),
        ("0\t6.000\t8.000\n6.000\t0\t10.000\n8.000\t10.000\t0\n", {"decimal_mark": "point"}),
        ("1 1.000 1.000\n2 7.000 1.000\n3 1.000 9.000\n", {}),
    ],
)
def test_the_same_distances_in_each_layout(read, content, keys):
    assert read(content, "salesman", **keys).distances.tolist() == TRIANGLE


def test_a_pair_may_differ_by_direction(read):
    assert read("P,Q,6\nQ,P,7\n", "salesman").distances.tolist() == [[0, 6], [7, 0]]


@pytest.mark.parametrize(
    "content",
    [
        "town,lat,ns,lon,ew\nP,12.5,S,77,W\nQ,3,N,36.75,E\n",
        "P 12.5 S 77 W\nQ 3 N 36.75 E\n",
        "P,S,12.5,W,77\nQ,N,3,E,36.75\n",
        "P;77 W;12,5 S\nQ;36,75 E;3 N\n",
        "Town,Where\nP,12.5°S 77°W\nQ,3°0'0\"N 36°45'E\n",
        'Where,Town\n"S 12° 30\u2032, W 77°",P\n"N 3°, E 36.75°",Q\n',
    ],
)
def test_compass_letters_give_the_sign(read, content):
    problem = read(content, "salesman")
    assert problem.data.arrays["places"].tolist() == [[-12.5, -77], [3, 36.75]]
    assert (problem.data.word("rule"), problem.names) == ("degrees", ["P", "Q"])


@pytest.mark.parametrize(
    "names", [("Lee", "Rye", "Lee", "Ely"), ("York", "York, PA", "PA", "Ely"), "1324", "0123"]
)
def test_score_takes_the_route_that_run_prints(path, names):
    corners = zip(names, ("0;0", "0;6", "8;6", "8;0"), strict=True)
    path.write_text("name;x;y\n" + "".join(f"{name};{place}\n" for name, place in corners))
    printed = cli("run", "salesman", "--data", path, "--seed", 1, "--generations", 1)
    route = re.search(r"Best ever: (.*), length 28,", printed)[1]
    assert cli("score", "salesman", "--data", path, route) == "28\n"


def test_any_roles_for_any_lines_are_read_or_cleanly_refused(read):
    stream = random.Random(1)
    samples = [
        ("knapsack", "2\n9\n2\n1 1\n4 4\n8\n3\n" + BARE),
        ("knapsack", "8\n" + HEADED),
        ("curve-fit", "1\n5 3\n" + POINTS),
        ("salesman", ",,P,Q,R\n1,P,0,6,8\n2,Q,6,0,10\n3,R,8,10,0\n"),
        ("salesman", "km,from,to\n6,P,Q\n8,P,R\n10,Q,R\n"),
        ("salesman", "Town,Where\nP,12.5°S 77°W\nQ,3°N 36°45'E\nR,1,N,2,E\n"),
    ]
    for _ in range(1_500):
        problem, text = stream.choice(samples)
        at = stream.randrange(len(text))
        text = (
            text[:at] + stream.choice([*"\n, 0-N.", "", "1e400"]) + text[at + stream.randrange(3) :]
        )
        lines = stream.sample(range(1, 6), stream.randrange(3))
        said = ",".join(f"{line}={stream.choice(line_roles(problem))}" for line in lines)
        with suppress(InputError):
            read(text, problem, lines=said, case=stream.choice((None, 1))).backdrop()
