"""For one seed, the browser's counts are the desktop's, in every format and model."""

import json

import pytest

import simcore as sc
from simcore.files.scenario_file import scenario_toml
from simcore.formats.base import Format
from simcore.scenario.kinds import all_kinds
from tests.browser.visiting import with_python
from tests.marks import first_and_extended

pytestmark = pytest.mark.own_python

RUNS = 3_003  # Several batches, and a last one that does not fill its lanes.
STRENGTHS = {name: strength for strength, name in enumerate("ABCDEFGH", 1)}
RATINGS = {name: 2400 + 30 * strength for name, strength in STRENGTHS.items()}
DOUBLE_KNOCKOUT = "*A1 A3 B1\n*A2 A3 B1\n\nA3 - B2\n\nB1 B2 -\n\nB2 - -\n"

FURTHER = [
    {"format": {"kind": "conkers", "takes": 50, "drift": 0.3, "dropout": 0.2, "keenness": 1}},
    {
        "players": RATINGS,
        "model": {"kind": "chess", "uncertainty": 40},
        "format": {"kind": "round-robin", "rules": "candidates-2022"},
    },
    {
        "players": {name: strength / 10 for name, strength in STRENGTHS.items()},
        "model": {"kind": "goals"},
        "format": {"kind": "round-robin", "rules": "la-liga"},
    },
    {"players": {}, "field": {"size": 6}, "model": {"kind": "elo"}, "format": {"kind": "knockout"}},
]

RUN_EACH = """async ({ call }, texts) => {
    const results = [];
    for (const text of texts) results.push((await call("block.run", { text })).result);
    return results;
}"""


def scenarios():
    plain = {kind: {"format": {"kind": kind}} for kind in all_kinds(Format)}
    plain["stages"]["format"]["rules"] = "pools-and-page"
    plain["bracket"]["format"]["text"] = DOUBLE_KNOCKOUT
    plain["bracket"]["players"] = {"A": 1, "B": 2, "C": 3, "D": 4}
    shared = {"players": STRENGTHS, "seed": 2**63 - 25, "runs": RUNS}
    return [sc.Scenario.from_dict(shared | keys) for keys in [*plain.values(), *FURTHER]]


def on_the_desktop(scenario):
    """As JavaScript would hold it, which has no room for all of a seed."""
    result = json.loads(json.dumps(sc.simulate(scenario).to_dict()))
    return result | {"seed": pytest.approx(result["seed"])}


def without_simd(route):
    pool = route.fetch().text()
    assert "hasSimd = " in pool
    route.fulfill(
        content_type="text/javascript", body=pool.replace("hasSimd = ", "hasSimd = 0 && ")
    )


@pytest.mark.parametrize("simd", first_and_extended([True, False]))
def test_the_browser_counts_as_the_desktop_does(page, simd):
    if not simd:
        page.context.route("**/pool.js", without_simd)
    page.goto("help/")
    results = with_python(page, RUN_EACH, [scenario_toml(scenario) for scenario in scenarios()])
    assert results == [on_the_desktop(scenario) for scenario in scenarios()]
