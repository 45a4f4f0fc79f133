import os
import shutil
import signal
import socket

import pytest

import kg
from kg.cluster import client, extract_on_cluster
from kg.errors import ClusterError
from kg.extract import extract
from kg.extract.model_folder import PACKAGED_MODEL

distributed = pytest.importorskip("distributed")

LOCAL = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 100}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("workers")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, local_directory=scratch, **LOCAL
    ) as cluster:
        yield cluster


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(client, "BATCH_SIZE", 2)


def test_a_worker_killed_halfway_changes_no_byte(cluster, sample_rows, demo_graph, turtle_of, tmp_path):
    killed = []

    def kill_a_worker(stage, done, total):
        if (stage, done) == ("Extracting", 30):
            killed.append(cluster.workers[0].pid)
            os.kill(killed[0], getattr(signal, "SIGKILL", signal.SIGTERM))

    kg.build(sample_rows, tmp_path, scheduler=cluster.scheduler_address, progress=kill_a_worker)
    assert killed
    assert turtle_of(tmp_path) == turtle_of(demo_graph)


def test_an_own_model_travels_and_few_texts_are_in_flight(cluster, sample_rows, tmp_path):
    model = shutil.copytree(PACKAGED_MODEL, tmp_path / "model")
    (model / "config.json").write_bytes((model / "config.json").read_bytes() + b"\n")
    texts, taken = [f"{row['title']}\n{row['abstract']}" for row in sample_rows[:30]], []
    results = extract_on_cluster(
        (taken.append(text) or text for text in texts), cluster.scheduler_address, model=model
    )
    first = next(results)
    assert len(taken) <= 2 * client.BATCHES_A_THREAD * client.BATCH_SIZE
    shutil.rmtree(model)
    with distributed.Client(cluster, set_as_default=False) as admin:
        admin.restart_workers(list(admin.nthreads()))  # those that come back have never seen the folder
    assert [first, *results] == list(extract(texts))


def test_a_worker_with_another_release_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(client, "model_version", lambda model: "another")
    with pytest.raises(kg.KgError, match="another release"):
        list(extract_on_cluster(["\nSome text."], cluster.scheduler_address))


@pytest.mark.filterwarnings("ignore:Port 8787")
def test_a_cluster_without_workers_is_given_up(monkeypatch):
    monkeypatch.setattr(client, "NO_WORKER_SECONDS", 0.2)
    with (
        distributed.LocalCluster(n_workers=0, **LOCAL) as empty,
        pytest.raises(ClusterError, match="no worker"),
    ):
        list(extract_on_cluster(["\nSome text."], empty.scheduler_address))


def test_an_address_without_a_scheduler_fails_and_leaves_no_folder(sample_rows, tmp_path, monkeypatch):
    monkeypatch.setattr(client, "CONNECT_SECONDS", 0.3)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        with pytest.raises(ClusterError, match=address):
            kg.build(sample_rows[0], tmp_path / "graph", scheduler=address)
    assert list(tmp_path.iterdir()) == []
