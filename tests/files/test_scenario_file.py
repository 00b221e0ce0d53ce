import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import simcore as sc
from simcore.files.scenario_file import load_scenario, parse_scenario, scenario_toml
from simcore.files.toml_lines import load_toml
from tests.files.samples import JSON, PGN, assert_refused, ratings, refusal

TWO = "[players]\nAnn = 3\nBob = 1\n"
NAMES_FILES = 'players = "lists/club.csv"\nresults = "games.pgn"\n[model]\nkind = "chess"\n'
CLUB = "name,rating\nAnn Ash,1800\nBob Birch,1700\nCy,1600\nDi,\n"
BRACKET = "*A1 A3 -\n*A2 A3 -\n\nA3 - -\n"
FOUR = 'players = { A = 1, B = 2, C = 3, D = 4 }\n[format]\nkind = "bracket"\nfile = "b.txt"\n'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists" / "club.csv").write_text(CLUB)
    (tmp_path / "games.pgn").write_text(PGN)
    (tmp_path / "b.txt").write_text(BRACKET)
    return tmp_path


def load(folder, text):
    (folder / "event.toml").write_bytes(text.encode("utf-16"))
    return load_scenario(folder / "event.toml")


def test_paths_are_relative_to_the_scenario(folder):
    scenario = load(folder, NAMES_FILES)
    assert ratings(scenario.players) == [("Ann Ash", 1800), ("Bob Birch", 1700), ("Cy", 1600)]
    assert scenario.results[0].place == (str(folder / "games.pgn"), 1)
    assert load(folder, NAMES_FILES.replace('"lists/club.csv"', "'lists\\club.csv'")) == scenario
    assert parse_scenario(NAMES_FILES, files={"Club.csv": CLUB, "games.pgn": PGN}) == scenario
    assert parse_scenario(scenario_toml(scenario)) == scenario


def test_a_bracket_file_is_read_in(folder):
    scenario = load(folder, FOUR)
    assert scenario.format == sc.Bracket(text=BRACKET)
    assert parse_scenario(scenario_toml(scenario)) == scenario
    error = refusal(parse_scenario, FOUR, "x", {"b.txt": BRACKET.replace("A2 A3", "A2 A9")})
    assert str(error.place) == "b.txt:2"


@pytest.mark.parametrize(("text", "line"), [(NAMES_FILES, 1), (FOUR, 4)])
def test_text_alone_opens_no_file(folder, monkeypatch, text, line):
    monkeypatch.chdir(folder)
    assert_refused(parse_scenario, text, line, "none can be opened")
    assert "needs the file" in refusal(parse_scenario, text, "x", {}).cause


def test_a_missing_file_is_the_fault_of_the_line_that_names_it(folder):
    error = refusal(load, folder, NAMES_FILES.replace("games", "gmes"))
    assert (error.line, "gmes.pgn: no such file" in error.cause) == (2, True)


def test_a_blank_number_means_not_playing():
    assert parse_scenario(TWO + 'Cy = ""\nDi = {}').names == ["Ann", "Bob", "Di"]
    assert parse_scenario('players = ["Bob", "Ann"]').names == ["Bob", "Ann"]
    listed = 'players = [{ name = "Ann", rating = 3 }, { name = "Bob", rating = 1 }]'
    assert parse_scenario(listed) == parse_scenario(TWO)


def test_results_with_no_games_yet_still_mean_a_round_robin():
    assert parse_scenario('results = "r"\n' + TWO, files={"r": ""}).format == sc.RoundRobin()


def test_a_scenario_copied_from_a_web_page():
    copied = "```toml\n" + TWO.replace(" ", "\xa0") + "```\n"
    assert parse_scenario(copied) == parse_scenario(TWO)


def test_deductions_match_names_as_results_do():
    text = 'results = "r"\n[format]\ndeductions = { ASHBY = 3 }'
    scenario = parse_scenario(text, files={"r": JSON})
    assert scenario.format.deductions == {"Ashby": 3}
    error = refusal(parse_scenario, text.replace("ASHBY", "Ashbey"), "s", {"r": JSON})
    assert (error.line, error.fix) == (3, 'Did you mean "Ashby"?')


def test_a_late_error_still_has_its_line():
    scenario = parse_scenario(TWO + "Cy = {}\n", "s")
    assert refusal(sc.simulate, scenario).place == ("s", 4)
    scenario = parse_scenario(TWO + '[format]\nkind = "swiss"\nrounds = 9', "s")
    assert refusal(sc.simulate, scenario).place == ("s", 6)


def test_every_key_is_found_on_its_line():
    text = '''\
a = """
b = 1 # [not] "a key"
"""
"c\\u0064".'e f' = [  # ]
  { g = 1.5 },
  [2, { h = "}" }],
]
[[i]]
[[i]]
j = 1979-05-27 07:32:00
[k . l]
m = 'x'
'''
    data, places = load_toml(text, "s")
    assert data == tomllib.loads(text)
    lines = {".".join(key): place.line for key, place in places.items()}
    expected = {"a": 1, "cd.e f": 4, "cd.e f.0.g": 5, "cd.e f.1.1.h": 6, "i.1.j": 10, "k.l.m": 12}
    assert lines.items() >= expected.items()
    assert "b" not in lines


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (TWO + '"Ann" = 2', 4, '"Ann" is given twice, first on line 2'),
        ("\nplayers = { Ann = 1, Ann = 2 }", 2, '"Ann" is given twice'),
        ('players = [\n"Ann",\n"Ann"]', 3, "twice"),
        (TWO + "Cy = nan", 4, "nan"),
        (TWO + "Cy = -1", 4, "-1"),
        (TWO + 'Cy = "strong"', 4, "strong"),
        (TWO + "Cy = { ratng = 1 }", 4, 'Did you mean "rating"?'),
        (TWO + 'Cy = "2"', 4, "quotes away"),
        (TWO + "C. Young = 2", 4, "has a dot"),
        ("[[players]]\nname = 'Ann'\n[[players]]\nrating = 1", 3, "not a name"),
        (TWO + "Cy =", 4, "not playing"),
        (TWO + "Cy = 1,5", 4, "with a point"),
        (TWO + "Cy Young = 1", 4, "quotes around a name"),
        (TWO + "Zoë = 1", 4, "quotes around a name"),
        (TWO + "[model]\nkind = chess", 5, "quotes around text"),
        (TWO + "[model]\nkind = “chess”", 5, "straight quotes"),
        (TWO + "[format\n", 4, "broken"),
        (TWO + "[format]\npoints = [1,\n\n0,\n", 5, "broken"),
        ('title = """\n' + TWO, 1, "broken"),
        ('players = "C:\\users\\a.csv"', 1, "write /"),
        ('\nversion = 2\nplayers = "absent.csv"\nnew = 1', 2, "version 2"),
        ('\nplayrs = "absent.csv"', 2, 'Did you mean "players"?'),
        (TWO + "[format]\n\ngams = 3", 6, 'Did you mean "games"?'),
        (TWO + "[format]\ngames = 1_000_000_000_000_000", 5, "1,000,000"),
        (TWO + f"[format]\ngames = {'9' * 5000}", 5, "too long"),
        ("players = 3", 1, "players cannot be 3"),
        ('results = [\n{ first = "A", second = "B" },\n{ first = "A", second = "A" }]', 3, "both"),
        (TWO + '[[results]]\nfirst = "Ann"\n[[results]]\nfirst = "Zed"', 6, '"Zed"'),
        ("\na = " + "[" * 100_000, 2, "nested"),
        ("\na = " + "{b=" * 100_000, 2, "nested"),
        ("\n" + "a." * 100_000 + "a = 1", 2, "nested"),
        ("[players]\n" + "".join(f"P{n} = 1\n" for n in range(1001)), 1, "1,000"),
        ("[players]\n" + "".join(f"P{n} = 1\n" for n in range(30_000)), 20_002, "1,000 players"),
        (PGN, 1, "not a scenario"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_refusals_name_the_line(text, line, words):
    assert_refused(parse_scenario, text, line, words)


NAMES = st.text(st.characters(codec="utf-8") | st.sampled_from("\"'\\\n\r aA,."), max_size=6)


@given(st.lists(NAMES.filter(str.strip), min_size=3, max_size=5, unique=True), st.floats(0, 1e308))
def test_any_scenario_reads_back_from_its_file(names, rating):
    players = dict.fromkeys(names, rating) | {names[0]: {"rating": 1, "blitz": 2}, names[2]: None}
    scenario = sc.Scenario(
        players,
        format=sc.RoundRobin(cycles=2, deductions={names[1]: 1.5}),
        results=[sc.Game(names[0], names[1], goals=(2, 1), round=1), sc.Game(names[1], None)],
        title=names[0],
        seed=2**64 - 1,
    )
    assert parse_scenario(scenario_toml(scenario).encode()) == scenario
