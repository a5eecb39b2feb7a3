"""Types into a debounced page on loopback, with imesim and with Playwright."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlparse

from inputs import Inputs
from measure import IMESIM, Measurement, Result, measure
from racing import race

PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><input id="q"><ul id="rows"></ul><script>
let timer, asked = 0;
q.oninput = () => { clearTimeout(timer); timer = setTimeout(search, 200); };
async function search() {
  const mine = ++asked;
  const names = q.value ? await (await fetch("/search?q=" + encodeURIComponent(q.value))).json() : [];
  if (mine !== asked) return;
  rows.replaceChildren(...names.map(name => Object.assign(document.createElement("li"), {textContent: name})));
}
</script>"""
TRACES = {"imesim": 200, "fake": 50, "wall": 15}


@contextmanager
def site(catalog: Path) -> Iterator[str]:
    names = [row.split(",")[0] for row in catalog.read_text("utf-8").splitlines()[1:]]

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            text = parse_qs(urlparse(self.path).query).get("q", [""])[0]
            self.send_response(200)
            self.send_header("Content-Type", "application/json" if text else "text/html")
            self.end_headers()
            self.wfile.write((json.dumps([name for name in names if text in name][:10]) if text else PAGE).encode())

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def tree_mib(pid: int) -> float:
    """The proportional set size of a process and all that it started, which counts shared pages once."""
    with suppress(OSError):
        own = re.search(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE)
        children = (
            child for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()
        )
        return (int(own[1]) / 1024 if own else 0) + sum(tree_mib(int(child)) for child in children)
    return 0


def measure_tree(*command: str | Path) -> Measurement:
    with tempfile.TemporaryFile() as output:
        start, peak = time.perf_counter(), 0.0
        with subprocess.Popen(command, stdout=output) as process:
            while process.poll() is None:
                peak = max(peak, tree_mib(process.pid))
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.5)
        if process.returncode:
            raise SystemExit(f"{command[0]} failed")
        output.seek(0)
        return Measurement(time.perf_counter() - start, peak, output.read())


def sent_texts(report: bytes) -> list[list[str]]:
    return [[text for _, text in trace["sent"]] for trace in json.loads(report)["runs"][0]["traces"]]


def browser_path() -> str:
    browser = shutil.which("chromium-headless-shell")
    if not browser:
        raise SystemExit("first: apt-get install chromium-headless-shell")
    return browser


def page(inputs: Inputs) -> Iterator[Result]:
    browser = browser_path()
    corpus, catalog = inputs.corpus(TRACES["imesim"]), inputs.catalog(8000)
    lines = corpus.read_text("utf-8").splitlines()
    typing = [(events[-1]["t"] - events[0]["t"]) / 1000 for events in (json.loads(line)["events"] for line in lines)]
    bench: tuple[str | Path, ...] = ("bench", "--corpus", corpus, "--catalog", catalog, "--json", "--per-trace")
    wanted = sent_texts(measure(IMESIM, *bench, "--policy", "debounce:200", repeats=1).output)

    def figures(run: Measurement, sent: list[list[str]]) -> tuple[float, str]:
        speed = sum(typing[: len(sent)]) / run.seconds
        right = sum(texts == expected for texts, expected in zip(sent, wanted, strict=False))
        return speed, f"{speed:.1f}× the typing, {right} of {len(sent)} as replay"

    with site(catalog) as url:
        options = ("--page", url, "--input", "#q", "--rows", "#rows > li", "--browser", browser)
        run = race(lambda program: measure_tree(program, *bench, *options), rounds=2)
        speed, ours = figures(run.ours, sent_texts(run.ours.output))
        for clock in ("wall", "fake"):
            some = inputs.lines(f"{clock}.jsonl", lines[: TRACES[clock]])
            theirs = measure_tree(
                sys.executable, Path(__file__).with_name("playwright_script.py"), url, some, browser, clock
            )
            their_speed, text = figures(theirs, [json.loads(line) for line in theirs.output.splitlines()])
            peer = f"Playwright, {clock} clock: {text}, {theirs.peak_mib:,.0f} MiB"
            yield run.result("Type into a page", ours, peer, speed / their_speed)
