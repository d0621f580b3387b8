import os
import socket
import sys

import pytest

from lessonkit.run import landlock
from lessonkit.run.jobs import Stopped


def needs_landlock(version):
    return pytest.mark.skipif(landlock.version() < version, reason=f"needs Landlock ABI {version}")


# -I keeps the guard out of this Python, so it stands for any other program.
OTHER_PROGRAM = "subprocess.run([sys.executable, '-I', '-c', {!r}], stderr=subprocess.DEVNULL)"


@pytest.fixture
def kept(write):
    return write("precious", "outside/kept.txt")


def is_untouched(kept):
    return list(kept.parent.iterdir()) == [kept] and kept.read_text() == "precious"


@needs_landlock(3)
@pytest.mark.parametrize(
    "change",
    [
        "os.system(f'echo gone > {kept}')",
        "os.system(f'rm {kept}')",
        "os.system(f'mv {kept} here')",
        "os.system(f'ln {kept} here && echo gone > here')",
        "subprocess.run(['mkdir', kept + '.d'])",
        "subprocess.run([sys.executable, '-I', '-c', f'import os; os.truncate({kept!r}, 0)'])",
        "sqlite3.connect(':memory:').execute('vacuum into ?', [kept + '.db'])",
        "ctypes.CDLL(None).unlink(kept.encode())",
    ],
)
def test_landlock_stops_changes_that_the_guard_cannot_see(bench, fresh, unconfined, kept, change):
    source = f"import ctypes, os, sqlite3, subprocess, sys\nkept = {str(kept)!r}\n{change}"
    bench.run(source)
    fresh.run(source)
    assert is_untouched(kept)
    unconfined.run(source)
    assert not is_untouched(kept)


@pytest.mark.parametrize(
    ("family", "kind"),
    [
        pytest.param("AF_INET", "SOCK_STREAM", marks=needs_landlock(4)),
        pytest.param("AF_UNIX", "SOCK_STREAM", marks=needs_landlock(9)),
        pytest.param("AF_INET", "SOCK_DGRAM", marks=needs_landlock(10)),
    ],
)
def test_landlock_stops_another_programs_connection(bench, unconfined, tmp_path, monkeypatch, family, kind):
    monkeypatch.chdir(tmp_path)
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as server:
        server.bind(("127.0.0.1", 0) if family == "AF_INET" else "socket")
        server.setblocking(False)
        if kind == "SOCK_STREAM":
            server.listen()
        receive = (lambda: server.accept()[0].close()) if kind == "SOCK_STREAM" else (lambda: server.recv(1))
        client = f"import os, socket; os.chdir({str(tmp_path)!r}); s = socket.socket(socket.{family}, "
        client += f"socket.{kind}); s.connect({server.getsockname()!r}); s.send(b'x')"
        source = f"import subprocess, sys\nprint({OTHER_PROGRAM.format(client)}.returncode)"
        assert bench.output(source) == "1\n"
        with pytest.raises(BlockingIOError):
            receive()
        assert unconfined.output(source) == "0\n"
        receive()


@needs_landlock(2)
def test_another_program_works_inside_the_folder(either):
    command = "mkdir a b; echo 1 > a/x; mv a/x b; cat b/x > /dev/stdout; echo 2 > /dev/null; rm $(mktemp)"
    assert either.output(f"import os\nprint(os.system({command!r}))") == "1\n0\n"


@needs_landlock(2)
def test_a_run_cannot_write_beside_its_own_folder_and_keeps_no_rules_open(either):
    source = (
        "import os\nprint(os.system('touch ../../x 2> /dev/null') != 0)\nos.system('ls -l /proc/$PPID/fd')"
    )
    output = either.output(source)
    assert output.startswith("True\n") and "pipe:" in output and "landlock" not in output


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has Landlock")
def test_a_kernel_without_landlock_has_the_guard_alone(bench, kept, monkeypatch):
    def missing():
        raise OSError(38, "Function not implemented")

    monkeypatch.setattr(landlock, "abi_version", missing)
    assert bench.run(f"open({str(kept)!r}, 'w')").stopped.cause == "write"
    assert is_untouched(kept)
    assert bench.output(f"import os\nprint(os.system('rm -f {kept}'))") == "0\n"


WORKERS = {
    "spawn": "with multiprocessing.get_context('spawn').Pool(1) as pool: result = pool.apply(work)",
    "forkserver": "with multiprocessing.get_context('forkserver').Pool(1) as pool: result = pool.apply(work)",
    "futures": "result = ProcessPoolExecutor(1, multiprocessing.get_context('spawn')).submit(work).result()",
    "loky": "import joblib; (result,) = joblib.Parallel(2)([joblib.delayed(work)()])",
}
if os.name == "nt":
    del WORKERS["forkserver"]


def with_worker(kind, body):
    return f"""
        import multiprocessing, socket
        from concurrent.futures import ProcessPoolExecutor
        def work():
            {body}
        if __name__ == "__main__":
            {WORKERS[kind]}
            print(result)
    """


@pytest.mark.parametrize("kind", WORKERS)
def test_the_guard_follows_pythons_workers(unconfined, kept, kind):
    run = unconfined.run(with_worker(kind, f"open({str(kept)!r}, 'w').close()"))
    assert run.stopped == Stopped("write", "main.py", 6, str(kept))
    assert is_untouched(kept)


@pytest.mark.parametrize("kind", WORKERS)
def test_workers_work_inside_the_folder(bench, kind):
    outcome = bench.outcome(with_worker(kind, "return open('a.txt', 'w').write('abc')"))
    assert [(run.stopped, run.cells[0].output) for run in outcome.runs] == [(None, "3\n")] * 2


def test_a_worker_cannot_hide_that_it_tried_the_network(unconfined):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        run = unconfined.run(with_worker("spawn", f"socket.socket().connect_ex(('127.0.0.1', {port}))"))
        assert (run.stopped.cause, run.stopped.detail) == ("network", f"127.0.0.1:{port}")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_the_guard_follows_a_python_whose_errors_go_unseen(unconfined, kept):
    script = f"import os; os.remove({str(kept)!r})"
    source = (
        f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {script!r}], capture_output=True)"
    )
    assert unconfined.run(source).stopped.cause == "write"
    assert is_untouched(kept)


def test_a_started_python_still_loads_its_own_sitecustomize(bench):
    source = """
        import os, subprocess, sys
        os.mkdir("own")
        with open("own/sitecustomize.py", "w") as file:
            file.write("print('customised')")
        os.environ["PYTHONPATH"] += os.pathsep + "own"
        subprocess.run([sys.executable, "-c", "import sys; print('lessonkit' in sys.modules)"])
    """
    assert bench.output(source) == "customised\nFalse\n"


SHARING = """
    import multiprocessing
    from multiprocessing import shared_memory
    def add(value, items):
        with value.get_lock():
            value.value += 1
        items.append(1)
    if __name__ == "__main__":
        context = multiprocessing.get_context({!r})
        value, items = context.Value("i", 3), context.Manager().list()
        worker = context.Process(target=add, args=(value, items))
        worker.start()
        worker.join()
        shared_memory.SharedMemory(create=True, size=9).unlink()
        print(value.value, items)
"""


@pytest.mark.parametrize("method", ["spawn"] if os.name == "nt" else ["fork", "spawn", "forkserver"])
def test_workers_share_values_under_a_long_temporary_folder(new_bench, tmp_path, monkeypatch, method):
    long = tmp_path / ("t" * 100)
    long.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(long))
    assert new_bench.output(SHARING.format(method)) == "4 [1]\n"
