"""That each pass does its job. That none changes an answer is shown by the random programs."""

import pytest
import wasmtime

import simcore as sc
from simcore.engine.simulation import Simulation
from simcore.wasm.addresses import is_scattered
from simcore.wasm.apart import kept_apart
from simcore.wasm.compile import compile_job, optimised
from simcore.wasm.ir import If, Loop, Var, bodies, steps
from simcore.wasm.lookups import Lookups
from simcore.wasm.read import read
from simcore.wasm.varying import Varying
from tests.wasm.engines import assert_engines_agree, in_lanes, small_job


def code_of(body):
    number = Var("int")
    return optimised(read(small_job(body), number, Lookups())[0], number), number


def ops(body):
    return sorted(step.op for step in steps(code_of(body)[0]) if step.op != "copy")


def has(kind, code):
    return any(
        isinstance(each, kind) or any(has(kind, inner) for inner in bodies(each)) for each in code
    )


def test_lists_that_no_rule_writes_are_constants():
    assert ops("self.out.add(0, sum(self.items) * self.grid[2][1])") == ["tally"]


def test_a_list_that_no_tally_depends_on_is_not_kept():
    assert ops("self.items[n % 5] += n\nself.out.add(0, n)") == ["tally"]


def test_a_loop_is_split_where_its_branch_changes_sides():
    """Only the tests that end the two loops are left."""
    body = "for turn in range(400):\n if turn < 100: self.out.add(0, n)\n else: self.out.add(1, n)"
    assert ops(body).count("lt") == 2
    assert "select" not in ops(body)


def test_a_result_is_worked_out_once():
    assert ops("self.out.add(0, n * n, times=n * n)") == ["mul", "tally"]


def test_products_with_a_common_factor_are_one_product():
    body = "a, b, c = n % 3, n % 5, n ^ 9\nself.out.add(0, a * n + b * c + 7 + c * n)"
    plain = "a, b, c = n % 3, n % 5, n ^ 9\nself.out.add(0, (a + c) * n + b * c + 7)"
    assert ops(body) == ops(plain)
    assert any(assert_engines_agree(small_job(body)))


def test_points_that_equal_the_outcome_cost_nothing():
    outcome = "outcome = (n > 3) + (n > 7)\n"
    points = "self.out.add(0, 2 if outcome == 2 else 1 if outcome == 1 else 0)"
    assert ops(outcome + points) == ops(outcome + "self.out.add(0, outcome)")


def test_a_short_branch_on_the_run_is_flattened():
    assert not has(If, code_of("if n > 3: self.items[0] = n\nself.out.add(0, self.items[0])")[0])


@pytest.mark.parametrize(("turns", "is_loop"), [(4, False), (1_000_000, True)])
def test_only_short_loops_are_unrolled(turns, is_loop):
    code, _ = code_of(f"for turn in range({turns}): self.out.add(0, n ^ turn)")
    assert has(Loop, code) == is_loop


def test_a_counter_is_shared_by_lanes_that_stop_at_different_times():
    code, number = code_of("for turn in range(n % 5): self.out.add(0, self.items[turn])")
    varying = Varying(code, number)
    (load,) = (step for step in steps(code) if step.op == "load")
    assert varying.divergent
    assert load.target not in varying.places


def pair_from_a_ticket(turns):
    return small_job(f"""
        self.word = n * 2654435761 & WORD_MASK
        for turn in range({turns}):
            self.word = self.word * 2654435761 & WORD_MASK
            first, second = divmod(self.word * 6 >> 32, 2)
            second += second >= first
            self.out.add(first, self.grid[first][second % 2] * 7 + second)
    """)


def test_what_follows_from_one_small_draw_is_listed_beforehand():
    job = pair_from_a_ticket(turns=100)
    loaded = [step.array.values for step in steps(in_lanes(job)[0]) if step.op == "load"]
    assert loaded
    assert all({15, 9, 21, 23, 35, 43} <= set(table) for table in loaded)
    assert any(assert_engines_agree(job))


def test_an_address_is_worked_out_once_though_a_check_lies_between_its_uses():
    job = small_job("""
        for at in range(5): self.items[at] = at * n
        at = n % 5
        old = self.items[at]
        assert old != n - 9999
        self.items[at] = n
        self.out.add(0, self.items[0] + old)
    """)
    code, varying = in_lanes(job)
    assert len({step.args[0] for step in steps(code) if is_scattered(step, varying)}) == 1
    assert any(assert_engines_agree(job))


def test_a_check_stays_before_a_store_to_an_item_that_is_not_known_to_exist():
    job = small_job("""
        assert n % 7 < 5
        self.items[n % 7] = n
        self.out.add(0, self.items[0])
    """)
    code, _ = in_lanes(job)
    order = [each for each in code if isinstance(each, If) or getattr(each, "op", "") == "store"]
    assert isinstance(order[0], If)
    assert len(order) == 2


def test_a_small_draw_counts_for_nothing_in_a_lane_that_has_stopped():
    assert any(assert_engines_agree(pair_from_a_ticket(turns="n % 3")))


def test_a_ladders_players_go_from_load_to_store_without_a_vector():
    players = {f"P{number}": 2500 + 10 * number for number in range(12)}
    code, varying = in_lanes(Simulation(sc.Scenario(players, sc.Elo(), sc.Ladder())).job)
    apart = kept_apart(code, varying)
    assert sum(step.op == "store" and step.args[1] in apart for step in steps(code)) >= 2


def test_an_item_that_is_only_summed_stays_in_a_vector():
    code, varying = in_lanes(small_job("self.out.add(0, (self.items[n % 5] + n) * n ^ n)"))
    assert any(is_scattered(step, varying) for step in steps(code))
    assert kept_apart(code, varying) == set()


@pytest.mark.parametrize(("items", "lanes"), [(5, True), (6, False)])
def test_lanes_are_used_unless_their_lists_would_be_too_large(monkeypatch, items, lanes):
    monkeypatch.setattr("simcore.wasm.compile.MOST_ITEMS_IN_LANES", 5)
    job = small_job("self.items[n % 5] = n\nself.out.add(0, self.items[0])")
    job.items = [0] * items
    assert compile_job(job).lanes == lanes


def test_code_does_not_grow_with_the_games():
    short, long = (
        compile_job(Simulation(sc.Scenario({"Ann": 1, "Bob": 2}, format=sc.Conkers(games))).job)
        for games in (1_000, 1_000_000)
    )
    assert len(long.code) <= len(short.code) + 16


def test_a_module_without_lanes_needs_no_simd():
    config = wasmtime.Config()
    config.wasm_relaxed_simd = config.wasm_simd = False
    old_browser = wasmtime.Engine(config)
    job = Simulation(sc.Scenario({"Ann": 1, "Bob": 2})).job
    wasmtime.Module.validate(old_browser, compile_job(job, lanes=False).code)
    with pytest.raises(wasmtime.WasmtimeError, match="SIMD"):
        wasmtime.Module.validate(old_browser, compile_job(job, lanes=True).code)
