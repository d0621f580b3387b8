"""Starts each run as a new process, where there is no fork."""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from typing import Any

from lessonkit.run import windows
from lessonkit.run.child import wire
from lessonkit.run.launch import Closed, chunks
from lessonkit.run.workspace import Workspace


class Process:
    """Waits on the process in threads, as Windows cannot wait on a pipe with a time limit."""

    def __init__(self, workspace: Workspace, request: dict[str, Any], hash_seed: int) -> None:
        self.modules: list[str] = []
        self._chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        reader, writer = os.pipe()
        self._process = subprocess.Popen(
            workspace.command("once"),
            stdin=subprocess.PIPE,
            stdout=writer,
            stderr=writer,
            pass_fds=[] if request["rules"] is None else [request["rules"]],
            cwd=request["work"],
            env=workspace.environment(hash_seed),
            start_new_session=True,
            creationflags=windows.START_SUSPENDED if sys.platform == "win32" else 0,
        )
        if sys.platform == "win32":
            self._job = windows.JobObject(self._process.pid, request["memory_bytes"])
        threading.Thread(target=self._read_output, args=[reader], daemon=True).start()
        threading.Thread(target=self._report_exit, args=[wire.sized(request), writer], daemon=True).start()

    def _read_output(self, reader: int) -> None:
        for chunk in chunks(reader):
            self._chunks.put(chunk)
        os.close(reader)
        self._chunks.put(b"")

    def _report_exit(self, request: bytes, writer: int) -> None:
        self._process.communicate(request)
        wire.send(writer, "exit", self._process.returncode)
        os.close(writer)

    def read(self, seconds: float) -> bytes | None:
        try:
            return self._chunks.get(timeout=min(max(seconds, 0), threading.TIMEOUT_MAX))
        except queue.Empty:
            return None

    def end(self) -> None:
        if sys.platform == "win32":
            self._job.close()
        else:
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()


class FreshProcesses:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._running: set[Process] = set()
        self._lock = threading.Lock()
        self._closed = False

    @contextlib.contextmanager
    def start(self, request: dict[str, Any], hash_seed: int, rules: int | None) -> Iterator[Process]:
        with self._lock:
            if self._closed:
                raise Closed
            process = Process(self._workspace, {**request, "rules": rules}, hash_seed)
            self._running.add(process)
        try:
            yield process
        finally:
            with self._lock:
                self._running.remove(process)
                process.end()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._running:
                process.end()
