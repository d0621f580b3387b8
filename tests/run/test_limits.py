import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

from lessonkit.run.interpreter import find_interpreter
from lessonkit.run.jobs import Cell, Job, Stopped
from lessonkit.run.launch import Closed
from lessonkit.run.runner import CAN_FORK, Runner

SLEEPER = (
    "import subprocess, sys\np = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)']{})\n"
)


def eventually(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.01)
    pytest.fail("it never came about")


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_loop_is_stopped_at_its_line_with_its_output(either):
    outcome = either.outcome("print('so far', end='')\nsum(range(10**13))", seconds=1)
    (run,) = outcome.runs
    assert (run.stopped, run.cells[0].output) == (Stopped("time", "main.py", 2), "so far")
    assert not outcome.repeatable


def test_a_program_that_turns_off_its_timer_is_ended_from_outside(bench):
    source = "import faulthandler, time\nfaulthandler.cancel_dump_traceback_later()\ntime.sleep(99)"
    assert bench.run(source, seconds=1).stopped.cause == "time"


@pytest.mark.parametrize(
    "source",
    [
        "while True:\n    try: print('x' * 9)\n    except: pass",
        "import os\nwhile True: os.write(2, b'x' * 9)",
        "import subprocess, sys\nsubprocess.run([sys.executable, '-c', 'while True: print(1)'])",
    ],
)
def test_a_flood_is_cut_off(either, source):
    run = either.run(source, output_bytes=5000)
    assert run.stopped.cause == "output"
    assert 2500 < len(run.cells[0].output) <= 5000


def test_each_cell_may_print_up_to_the_limit(bench):
    job = Job(tuple(Cell(f"{name}.py", "print('x' * 99)") for name in "ab"), output_bytes=100)
    run = bench.runner.run([job])[0].runs[0]
    assert (run.stopped, len(run.cells)) == (None, 2)


@pytest.mark.parametrize(
    ("read", "prompt"), [("input('Age? ')", "Age? "), ("sys.stdin.readline()", ""), ("sys.stdin.read()", "")]
)
def test_no_except_hides_that_input_ran_out(either, read, prompt):
    source = f"import sys\nwhile True:\n    try: int({read})\n    except: pass"
    assert either.run(source, input=("x",)).stopped == Stopped("input", "main.py", 3, prompt)


def test_an_abrupt_exit_is_not_success(either):
    run = either.run("import os\nprint('a')\nos._exit(0)")
    assert (run.stopped, run.cells[0].output) == (Stopped("exit", "main.py", 3, "0"), "a\n")


@pytest.mark.skipif(sys.platform == "win32", reason="no signals")
def test_a_crash_is_named_at_its_line(either):
    assert either.run("import os\nos.abort()").stopped == Stopped("exit", "main.py", 2, "SIGABRT")


@pytest.mark.skipif(sys.platform != "linux", reason="enforced in other ways, or not at all")
@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("\nx = bytearray(10**9)", 1),
        ("x = []\nwhile True: x.append(str(len(x)) * 99)", 2),
        ("x = []\ntry:\n    while True: x.append(b'x' * 10**6)\nexcept: x.clear()", None),
    ],
)
def test_memory_is_limited(bench, source, line):
    assert bench.run(source, memory_bytes=200 * 2**20).stopped == Stopped("memory", "main.py", line)


@pytest.mark.parametrize("options", ["", ", start_new_session=True, stdout=subprocess.DEVNULL, stderr=-3"])
def test_a_leftover_process_is_reported_and_ended(either, options):
    run = either.run(SLEEPER.format(options) + "print(p.pid)")
    assert (run.stopped.cause, run.stopped.line) == ("process", 2)
    eventually(lambda: is_gone(int(run.cells[0].output)))


@pytest.mark.skipif(not CAN_FORK, reason="needs a POSIX shell")
def test_a_grandchild_that_holds_the_pipe_is_ended(bench):
    run = bench.run("import os\nos.system('sleep 99 & echo $!; echo and some more words')")
    assert run.stopped.cause == "process"
    assert run.cells[0].output.endswith("more words\n")
    eventually(lambda: is_gone(int(run.cells[0].output.split()[0])))


def test_a_leftover_thread_is_reported(bench):
    source = "import threading, time\nthreading.Thread(target=time.sleep, args=[99], daemon={}).start()"
    assert bench.run(source.format(False)).stopped.cause == "process"
    assert bench.run(source.format(True)).stopped is None


@pytest.mark.parametrize("method", ["spawn", "fork"] if CAN_FORK else ["spawn"])
def test_a_pool_of_workers_is_no_leftover(bench, method):
    source = f"""
        import multiprocessing
        def double(x):
            return 2 * x
        if __name__ == "__main__":
            with multiprocessing.get_context("{method}").Pool(1) as pool:
                print(pool.map(double, [1, 2]))
    """
    assert bench.output(source) == "[2, 4]\n"


BUSY = SLEEPER.format("") + "open('pids', 'w').write(f'{p.pid} {__import__(\"os\").getpid()}')\np.wait()"


def busy_pids(folder):
    return eventually(lambda: [int(pid) for f in Path(folder).rglob("pids") for pid in f.read_text().split()])


@pytest.mark.parametrize("fork", {False, CAN_FORK})
def test_closing_ends_what_is_running(fork, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    runner, pids = Runner(find_interpreter(None), fork=fork), []
    closer = threading.Thread(target=lambda: (pids.extend(busy_pids(tmp_path)), runner.close()))
    closer.start()
    with pytest.raises(Closed):
        runner.run([Job((Cell("a.py", BUSY),), seconds=99)])
    closer.join()
    eventually(lambda: all(map(is_gone, pids)))
    assert list(tmp_path.iterdir()) == []


def test_nothing_outlives_a_killed_lessonkit(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    script = f"""if True:
        from lessonkit.run import interpreter, jobs, runner
        job = jobs.Job((jobs.Cell("a.py", {BUSY!r}),), seconds=99)
        runner.Runner(interpreter.find_interpreter(None)).run([job])
    """
    with subprocess.Popen([sys.executable, "-c", script]) as lessonkit:
        pids = busy_pids(tmp_path) + [child.pid for child in psutil.Process(lessonkit.pid).children()]
        lessonkit.kill()
    eventually(lambda: all(map(is_gone, pids)))
    assert not CAN_FORK or list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not CAN_FORK, reason="needs a POSIX shell")
def test_a_killed_lessonkits_servers_remove_only_their_own_folder(tmp_path, write, monkeypatch):
    mine, temporary = write("kept", "project/mine.txt"), tmp_path / "temporary"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    wrapper = write(f'#!/bin/sh\ncd "{mine.parent}"\nexec "{sys.executable}" "$@"\n', "python")
    wrapper.chmod(0o755)
    script = f"""if True:
        import dataclasses, os
        from lessonkit.run import interpreter, jobs, runner
        wrapped = dataclasses.replace(interpreter.find_interpreter(None), executable={str(wrapper)!r})
        (kept := runner.Runner(wrapped, cache=False)).run([jobs.Job((jobs.Cell("a.py", "print(1)"),))])
        os._exit(0)
    """
    subprocess.run([sys.executable, "-c", script], check=True)
    eventually(lambda: not list(temporary.iterdir()))
    assert mine.read_text() == "kept"
