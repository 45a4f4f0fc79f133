import re
import subprocess
import sys
from contextlib import contextmanager

import pytest


@pytest.fixture(scope="session")
def serving():
    """`with serving(folder, *options) as (url, process)` runs `kg serve` on a free port."""

    @contextmanager
    def serving(folder, *options):
        command = [sys.executable, "-m", "kg", "serve", "-g", folder, "--port", "0", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0], process
            finally:
                process.terminate()

    return serving


@pytest.fixture(scope="session")
def url(serving, demo_graph):
    with serving(demo_graph) as (url, _):
        yield url
