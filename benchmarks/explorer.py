"""Measure explorer pages in headless Chromium, beside a blank page.

    python benchmarks/explorer.py GRAPH_FOLDER_OR_HTML...

"Usable" is from navigation until the first view is painted and answers input; "complete" is until abstracts
and evidence are read too. Frames are counted while the map is dragged by one step in every frame.
"""

import argparse
import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, ViewportSize, sync_playwright

QUIET = (
    "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"
)
WINDOW = ViewportSize(width=1440, height=900)
PROBES = (Path(__file__).parent / "explorer-probes.js").read_text(encoding="utf-8")
BLANK = '<!doctype html><body data-stage="complete"><canvas id="map" width="1100" height="780"></canvas>'
#: Wheel steps that take the map from theme names to subthemes and then to titles.
ZOOM_STEPS = (0, 2, 2)
#: A new window keeps the processor busy for a while with its own start, which is not the page's cost.
WINDOW_START_MILLISECONDS = 2000
COLUMNS = ("MB", "usable s", "complete s", "search s", "fps whole", "fps zoomed", "fps close")


def measure(browser: Browser, path: Path) -> list[float]:
    """One value for each of `COLUMNS`, from a browser context that has never seen the page."""
    with browser.new_context(viewport=WINDOW) as context:
        page = context.new_page()
        page.wait_for_timeout(WINDOW_START_MILLISECONDS)
        page.goto(f"{path.resolve().as_uri()}#view=map")
        page.wait_for_selector("body[data-stage=complete]", timeout=120_000)
        probes = page.evaluate_handle(f"() => {{ {PROBES}; return {{ stages, panning, searching }}; }}")
        stages = probes.evaluate("(probes) => probes.stages()")
        rates = []
        for steps in ZOOM_STEPS:
            page.mouse.move(850, 480)
            for _ in range(steps):
                page.mouse.wheel(0, -240)
            page.mouse.down()
            rates.append(probes.evaluate("(probes) => probes.panning(850, 480)"))
            page.mouse.up()
        search = probes.evaluate("(probes) => probes.searching('diffusion')")
    return [path.stat().st_size / 1e6, *stages, search, *rates]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("pages", nargs="+", type=Path, help="a graph's folder, or its index.html")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is shown")
    arguments = parser.parse_args()
    pages = {str(path): path / "index.html" if path.is_dir() else path for path in arguments.pages}
    if missing := [path for path in pages.values() if not path.is_file()]:
        parser.error(f"{missing[0]} does not exist")

    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        blank = Path(folder, "blank.html")
        blank.write_text(BLANK, encoding="utf-8")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET.split())
        print(f"Chromium {browser.version}, median of {arguments.runs}\n")
        print("| page |", " | ".join(COLUMNS), "|\n|---|" + "---:|" * len(COLUMNS))
        for name, path in ({"blank page": blank} | pages).items():
            runs = [measure(browser, path) for _ in range(arguments.runs)]
            medians = zip(COLUMNS, map(median, zip(*runs, strict=True)), strict=True)
            cells = (f"{value:.0f}" if "fps" in column else f"{value:.2f}" for column, value in medians)
            print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
