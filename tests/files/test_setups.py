import pytest

from gadesk import InputError
from gadesk.files.setups import load_setup

CLEAN = 'problem = "phrase"\ntext = "déjà vu, très naïve café"\nseed = 3\nmutation_rate = 0.25\n'


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, encoding="utf-8"):
        path = tmp_path / "mine.toml"
        path.write_bytes(text.encode(encoding))
        return load_setup(str(path))

    return write_and_load


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace("\n", "\r\n\r\n"), "utf-8"),
        (CLEAN.replace("\n", "\r"), "utf-8"),
        (CLEAN.replace("mutation_rate", "Mutation-Rate").replace("phrase", "Phrase"), "utf-8"),
        (CLEAN.replace("0.25", '"25%"'), "utf-8"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(load, text, encoding):
    assert load(text, encoding).values == load(CLEAN).values


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_refused_rather_than_guessed_at(load, encoding):
    with pytest.raises(InputError, match="saved as UTF-8"):
        load(CLEAN, encoding)


def test_what_a_file_leaves_out_comes_from_the_problems_preset(load):
    assert (
        load('problem = "trig"\nseed = 1').values == load_setup("trig").changed({"seed": 1}).values
    )
    assert load('problem = "trig"\nscaling = "sigma"').settings.selection == "roulette"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "populaton = 5", "Did you mean population"),
        (CLEAN + "population = 1", "population must be"),
        (CLEAN + "Seed = 4", "seed is given twice"),
        (CLEAN + "crossover_rate = 10%", "line 5"),
        (CLEAN + 'founders = ["x"]', "Initial individual 1"),
        ("population = 5", "Name a problem"),
        ('problem = "onemx"', "Did you mean onemax"),
        ('problem = "onemax"\nspins = [0.5]', "spins"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(load, text, message):
    with pytest.raises(InputError, match=rf"mine\.toml: .*{message}"):
        load(text)
