import json
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from threading import Event
from urllib.parse import urlencode, urlsplit

import psutil
import requests

COUNT = "SELECT (COUNT(*) AS ?n) { ?paper a kg:Paper }"
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"


def count(session, url):
    response = session.post(url + "sparql", {"query": COUNT})
    assert response.status_code == 200, response.text
    return int(response.json()["results"]["bindings"][0]["n"]["value"])


def start_runaway(url, server):
    """The open connection, and the process that works for it."""
    connection = HTTPConnection(urlsplit(url).netloc)
    connection.request("GET", "/sparql?" + urlencode({"query": RUNAWAY}))
    while not (workers := psutil.Process(server.pid).children()):
        time.sleep(0.05)
    return connection, workers[0]


def test_eight_clients_get_no_error_through_a_runaway_and_a_rebuild(serving, demo_graph, run_kg, tmp_path):
    folder = shutil.copytree(demo_graph, tmp_path / "graph")
    (tmp_path / "new.jsonl").write_text(json.dumps({"title": "One more", "abstract": "We prune ResNets."}))
    rebuilt = Event()

    def client():
        with requests.Session() as session:
            counts = [count(session, url) for _ in range(50)]
            while not rebuilt.wait(0.5):
                counts.append(count(session, url))
            return counts + [count(session, url) for _ in range(50)]

    with serving(folder, "--timeout", "0") as (url, server), ThreadPoolExecutor(8) as pool:
        before = requests.get(url + "api/status").json()
        connection, runaway = start_runaway(url, server)
        clients = [pool.submit(client) for _ in range(8)]
        try:
            assert run_kg("build", "-g", folder, tmp_path / "new.jsonl").returncode == 0
        finally:
            rebuilt.set()
        for counts in (client.result() for client in clients):
            assert counts == sorted(counts)
            assert counts[-1] == before["papers"] + 1
        assert min(client.result()[0] for client in clients) == before["papers"]
        assert requests.get(url + "api/status").json()["generation"] != before["generation"]
        assert runaway.is_running()
        connection.close()
        runaway.wait(20)  # nobody waits for its answer any more


def test_a_time_out_is_answered_and_the_server_goes_on(serving, demo_graph):
    with serving(demo_graph, "--timeout", "1.5") as (url, _):
        response = requests.get(url + "sparql", {"query": RUNAWAY})
        assert (response.status_code, "stopped after 1.5 s" in response.text) == (422, True)
        assert count(requests, url) > 0


def test_stopping_the_server_ends_its_queries(serving, demo_graph):
    with serving(demo_graph, "--timeout", "0") as (url, server):
        connection, runaway = start_runaway(url, server)
        server.terminate()
        assert server.wait(20) == 0
        connection.close()
    assert not runaway.is_running() or runaway.status() == psutil.STATUS_ZOMBIE


def test_a_port_in_use_or_a_missing_graph_is_a_short_error(run_kg, demo_graph, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run_kg("serve", "-g", demo_graph, "--port", taken.getsockname()[1])
    assert (result.returncode, "--port" in result.stderr) == (1, True)
    assert "no graph" in run_kg("serve", "-g", tmp_path, "--port", 0).stderr
