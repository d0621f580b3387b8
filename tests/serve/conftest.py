import contextlib
import http.client
import json
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from lessonkit.run.interpreter import find_interpreter
from lessonkit.run.runner import Runner
from lessonkit.serve.preview import preview

PATIENCE_SECONDS = 60
expect.set_options(timeout=PATIENCE_SECONDS * 1000)

LESSON = """
title: Sums
files: [numbers.txt]
steps:
  - slide: Opening
    text: First words.
  - run: Add them up
    text: Words above the code.
    code: |
      total = sum(map(int, open("numbers.txt")))
      print("total", total)
    facts:
      total: total
  - check: A quick one
    text: Words above the question.
    ask: Which is even?
    options: [5, 6, 7]
    answer: 6
    why: Two goes into it.
    notes: Take a vote.
  - slide: Closing
    text: The numbers make {{ total }}.
"""


class Served:
    """A running preview, and what it has told the terminal."""

    def __init__(self):
        self.address, self.said, self.checks = "", [], []

    def announce(self, message):
        self.said.append(message)

    def checked(self, name, problems, failure):
        self.checks.append((name, [problem.message for problem in problems], failure))

    @contextlib.contextmanager
    def open(self, path, **headers):
        address = urlsplit(self.address)
        connection = http.client.HTTPConnection(address.hostname, address.port, timeout=PATIENCE_SECONDS)
        with contextlib.closing(connection):
            connection.request("GET", path, headers=headers)
            with connection.getresponse() as reply:
                yield reply

    def get(self, path, **headers):
        with self.open(path, **headers) as reply:
            return reply.status, reply.read().decode()

    def state(self, wanted, lesson=""):
        """Follows the events, as a page does, until a state is as wanted."""
        deadline, state = time.monotonic() + PATIENCE_SECONDS, None
        with self.open(f"/events?lesson={lesson}") as events:
            while time.monotonic() < deadline:
                line = events.readline()
                if line.startswith(b"data:") and wanted(state := json.loads(line[5:])):
                    return state
        pytest.fail(f"The preview stayed at {str(state)[:2000]}, after {self.checks}")

    def showing(self, words, lesson=""):
        def shows(state):
            shown = state["lesson"]
            return shown and not shown["problems"] and words in json.dumps(shown["version"])

        return self.state(shows, lesson)["lesson"]

    def failing(self, lesson=""):
        return self.state(lambda state: state["lesson"] and state["lesson"]["problems"], lesson)["lesson"]


@pytest.fixture
def spec(write):
    write("1\n2\n3\n", "lessons/numbers.txt")
    return write(LESSON, "lessons/sums.yaml")


@pytest.fixture
def edit(spec):
    def edit(old, new, file=spec):
        text = file.read_text("utf-8")
        assert old in text
        file.write_text(text.replace(old, new), "utf-8")

    return edit


@pytest.fixture
def serve(tmp_path, packages):
    with contextlib.ExitStack() as stack:

        def serve(path=tmp_path / "lessons"):
            served = Served()
            served.address = stack.enter_context(
                preview(path, 0, lambda: Runner(find_interpreter(None)), served)
            )
            return served

        yield serve


@pytest.fixture
def served(spec, serve):
    served = serve()
    served.showing("First words.")
    return served
