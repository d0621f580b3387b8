"""Starts the parts of the preview, and ends them."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from lessonkit.run.runner import Runner
from lessonkit.serve.checker import Checker, Listener
from lessonkit.serve.pages import PreviewToolchain
from lessonkit.serve.server import listen
from lessonkit.serve.state import PreviewState
from lessonkit.serve.watcher import Watcher
from lessonkit.spec.find import find_lessons


@contextlib.contextmanager
def preview(
    path: Path, port: int | None, new_runner: Callable[[], Runner], listener: Listener
) -> Iterator[str]:
    """Gives the page's address. Afterwards no process or scratch file is left."""
    find_lessons([path])
    with contextlib.ExitStack() as stack:

        def start(work: Callable[[], None], stop: Callable[[], None]) -> None:
            thread = threading.Thread(target=work, daemon=True)
            thread.start()
            stack.callback(thread.join)
            stack.callback(stop)

        server = stack.enter_context(listen(port))
        server.toolchain = toolchain = stack.enter_context(
            contextlib.closing(PreviewToolchain(listener.announce))
        )
        if toolchain.lacks:
            listener.announce(f"The preview has no slides. {toolchain.lacks}")
        server.state = state = PreviewState(str(toolchain.lacks or ""))
        watcher, stopped = Watcher(path, state, toolchain.reload_templates), threading.Event()
        start(lambda: watcher.work(stopped), stopped.set)
        start(lambda: server.serve_forever(0.1), server.shutdown)
        start(Checker(state, toolchain, new_runner, listener).work, state.close)
        yield server.address
