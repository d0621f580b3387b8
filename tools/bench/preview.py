"""From saving a prose edit to seeing it in the browser: `lessonkit serve` against marp-cli's server."""

import contextlib
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from lessonkit.export.browser import find_browser
from lessonkit.export.tools import find_node, install_packages

COURSE = Path(__file__).parents[2] / "lessons"
LESSON, WORDS = "penguins", "but no photograph"
WARM_UPS, ROUNDS = 3, 15
REST_MS = 700
"""Between saves, so that neither server is still busy with the last one."""
PATIENCE_SECONDS = 120

# Runs in every frame. It reports a marker once a frame has been drawn with it on the current slide.
_SIGHTER = """
let last = "";
(function look() {
  const text = document.querySelector("svg.bespoke-marp-active")?.textContent ?? "";
  const marker = text.match(/take \\d+/)?.[0];
  if (marker && marker !== last && (frameElement?.checkVisibility({ visibilityProperty: true }) ?? true)) {
    last = marker;
    setTimeout(() => console.log(marker, Date.now()));
  }
  requestAnimationFrame(look);
})();
"""

# marp-cli has no setting for the address, and would offer the folder to the whole network.
_LOOPBACK_ONLY = """
const { Server } = require("node:net");
const { listen } = Server.prototype;
Server.prototype.listen = function (first, ...rest) {
  const port = first?.port ?? first;
  return listen.call(this, { port, host: "127.0.0.1" }, rest.find((it) => typeof it === "function"));
};
"""


class _Subject(NamedTuple):
    page: Page
    file: Path
    text: str


def preview_times(folder: Path) -> tuple[float, float]:
    """The median seconds for lessonkit and for marp-cli. They take turns, so a busy machine slows both."""
    folder = folder.absolute()
    spec = shutil.copytree(COURSE, folder / "lessons") / f"{LESSON}.yaml"
    lessonkit = [sys.executable, "-m", "lessonkit"]
    subprocess.run(
        [*lessonkit, "build", spec, "--only", "teacher/slides.md"],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    deck = folder / "decks" / "teacher" / LESSON / "slides.md"
    markdown = deck.read_text("utf-8")
    slide = markdown[: markdown.index(WORDS)].count("\n---\n")
    (folder / "loopback.cjs").write_text(_LOOPBACK_ONLY, "utf-8")
    marp: list[str | Path] = [
        find_node(),
        "-r",
        folder / "loopback.cjs",
        install_packages() / "@marp-team/marp-cli/marp-cli.js",
    ]
    with contextlib.ExitStack() as stack:
        port = _free_port()
        ours = stack.enter_context(
            _serving([*lessonkit, "serve", "--no-open", f"--port={port}"], folder, port)
        )
        theirs = stack.enter_context(_serving([*marp, "--server", "."], deck.parent, _free_port()))
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=find_browser())
        subjects = [
            _Subject(_open(browser, f"{ours}/?lesson={LESSON}"), spec, spec.read_text("utf-8")),
            _Subject(_open(browser, f"{theirs}/slides.md#{slide}"), deck, markdown),
        ]
        subjects[0].page.wait_for_selector("#answers iframe", timeout=PATIENCE_SECONDS * 1000)
        rounds = [[_time_save(each, take) for each in subjects] for take in range(WARM_UPS + ROUNDS)]
    our_times, their_times = zip(*rounds[WARM_UPS:], strict=True)
    return statistics.median(our_times), statistics.median(their_times)


def _time_save(subject: _Subject, take: int) -> float:
    page, marker = subject.page, f"take {take}"
    page.wait_for_timeout(REST_MS)
    with page.expect_console_message(lambda message: message.text.startswith(f"{marker} ")) as sighting:
        saved = time.time()
        subject.file.write_text(subject.text.replace(WORDS, f"{WORDS}, {marker}"), "utf-8")
    return int(sighting.value.text.split()[-1]) / 1000 - saved


def _open(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.add_init_script(_SIGHTER)
    page.goto(address)
    return page


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextlib.contextmanager
def _serving(command: Sequence[str | Path], folder: Path, port: int) -> Iterator[str]:
    quiet, deadline = subprocess.DEVNULL, time.monotonic() + PATIENCE_SECONDS
    environment = {**os.environ, "PORT": str(port)}
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdin=quiet, stdout=quiet, stderr=quiet
    ) as server:
        try:
            while not _answers(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"This server did not start: {command}")
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        lessonkit_seconds, marp_seconds = preview_times(Path(scratch))
    ratio = marp_seconds / lessonkit_seconds
    print(f"lessonkit {lessonkit_seconds:.3f} s, marp-cli {marp_seconds:.3f} s: {ratio:.1f} times as fast")
