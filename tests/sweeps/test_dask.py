"""Real Dask clusters, with workers in processes of their own, on loopback only."""

import json
import logging
import os
import signal
import socket
import sys

import pytest

import simcore as sc
from simcore.cli.main import main
from simcore.sweeps import cluster, pieces

distributed = pytest.importorskip("distributed")

CLUB = sc.Scenario({"Ann": 3, "Bob": 2, "Cy": 1}, format=sc.Ladder(), runs=30_000)
VARY = {"format.games": list(range(100, 110))}


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.setenv("CONKERS_CACHE", str(tmp_path))
    path = tmp_path / "club.toml"
    path.write_text("runs = 30000\n[players]\nAnn = 3\nBob = 2\nCy = 1\n[format]\nkind = 'ladder'")
    return ["sweep", str(path), "--vary", "format.games=5,9", "--json"]


@pytest.mark.extended
def test_a_worker_lost_midway_changes_no_figure(command, capsys):
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.CRITICAL,
        ) as workers,
        distributed.Client(workers, set_as_default=False) as client,
    ):
        process_ids, lost = client.run(os.getpid), []

        def lose_a_busy_worker(done, total):
            busy = [worker for worker, tasks in client.processing().items() if tasks]
            if done and busy and not lost:
                lost.append(busy[0])
                os.kill(process_ids[busy[0]], signal.SIGKILL)

        executor = client.get_executor()
        result = sc.sweep(CLUB, VARY, executor=executor, progress=lose_a_busy_worker)
        assert lost
        assert lost[0] not in client.nthreads()
        assert main([*command, "--dask", workers.scheduler_address]) == 0
    assert result == sc.sweep(CLUB, VARY)
    assert json.loads(capsys.readouterr().out) == sc.sweep(CLUB, {"format.games": [5, 9]}).to_dict()


def test_the_command_starts_a_cluster_of_its_own(command, capsys):
    assert main([*command, "--dask", "local", "--workers", "1"]) == 0
    assert json.loads(capsys.readouterr().out) == sc.sweep(CLUB, {"format.games": [5, 9]}).to_dict()


def test_an_address_with_no_scheduler_is_explained(command, capsys, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Held but not listening, so that nobody else can answer.
        assert main([*command, "--dask", f"tcp://127.0.0.1:{ours.getsockname()[1]}"]) == 2
    assert "no Dask scheduler answers" in capsys.readouterr().err


def test_a_worker_that_keeps_dying_leaves_a_sweep_that_says_it_can_resume(
    command, capsys, monkeypatch
):
    def one_piece_then_death(to_play, executor):
        first = next(to_play)
        yield first, pieces.play_piece(first)
        raise distributed.KilledWorker("piece", None, 3)

    with monkeypatch.context() as patch:
        patch.setattr(pieces, "as_played", one_piece_then_death)
        assert main([*command, "--dask", "local", "--workers", "1"]) == 2
    said = capsys.readouterr().err
    assert "1 of 2 points are finished and saved. Run the same command to resume" in said
    assert "could not finish the sweep (KilledWorker)" in said
    assert main(command) == 0
    assert capsys.readouterr().err == "Resuming, with 1 of 2 points done.\n"


def test_a_missing_dask_is_explained(command, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main([*command, "--dask", "local"]) == 2
    assert "Dask is not installed" in capsys.readouterr().err
