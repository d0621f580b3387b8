import pytest

IMPORTS = "import datetime, email.utils, logging, os, pathlib, time, uuid, zipfile\n"
SQL = "import sqlite3\ndb = sqlite3.connect(':memory:')\n"


@pytest.fixture(autouse=True)
def few_days(monkeypatch):
    monkeypatch.setattr("lessonkit.run.variation.RUNS", {"date": 3, "random": 3})


def query(sql):
    return f"{SQL}print(db.execute({sql!r}).fetchall())"


@pytest.mark.parametrize(
    "source",
    [
        "logging.basicConfig(format='%(asctime)s', datefmt='%Y')\nlogging.warning('')",
        "print(logging.makeLogRecord({}).created // 10**7)",
        "print(email.utils.formatdate()[:16])",
        "print(str(uuid.uuid1())[9:18])",
        "open('a', 'w').close()\nprint(os.path.getmtime('a') // 10**7)",
        "open('a', 'w').close()\nprint(datetime.date.fromtimestamp(pathlib.Path('a').stat().st_ctime))",
        "open('a', 'w').close()\nprint([entry.stat().st_mtime_ns // 10**16 for entry in os.scandir()])",
        "with open('a', 'w') as file: print(os.fstat(file.fileno())[8] // 10**7)",
        "with zipfile.ZipFile('a', 'w') as z: z.writestr('b', ''); print(z.getinfo('b').date_time[0])",
        "import gzip\nprint(gzip.compress(b'', mtime=None)[6:8])",
        query("select strftime('%Y', 'now')"),
        query("select strftime('%Y')"),
        query("select date()"),
        query("select date('NOW', 'localtime', '-1 day')"),
        query("select round(julianday('now'))"),
        query("select current_date"),
        f"{SQL}db.execute('create table t (a, b default current_timestamp)')\n"
        "db.execute('insert into t (a) values (1)')\nprint(db.execute('select b from t').fetchone()[0][:4])",
        "import numpy as np\nprint(np.datetime64('today'))",
        "from numpy import datetime64\nwhen = 'now'\nprint(datetime64(when, 'Y'))",
        "import numpy as np\nprint(np.array(['2020-01-01', 'today'], dtype='M8[D]'))",
        "import multiprocessing as m\ndef f(): return time.strftime('%Y')\n"
        "if __name__ == '__main__':\n    with m.get_context('spawn').Pool(1) as pool: print(pool.apply(f))",
    ],
)
def test_a_time_that_a_library_read_differs_and_is_put_down_to_the_clock(bench, source):
    outcome = bench.outcome(IMPORTS + source)
    first, second = (run.cells[0] for run in outcome.runs[:2])
    assert (first.raised, second.raised) == (None, None)
    assert first.output != second.output
    assert (outcome.chance, outcome.repeatable) == ({"clock"}, False)


@pytest.mark.parametrize(
    "source",
    [
        "logging.basicConfig(format='%(levelname)s %(message)s')\nlogging.warning('hi')",
        "print(uuid.uuid1(node=1).version)",
        "open('a', 'w').close()\nos.utime('a', (5, 5))\nprint(os.stat('a').st_mtime, os.path.getsize('a'))",
        "import asyncio\nasyncio.run(asyncio.wait_for(asyncio.sleep(0.001), 60))",
        query("select date('2020-01-31', '+1 day'), strftime('%s', 0), julianday(null), time('x'), 'now'"),
        f"{SQL}db.executescript('create table t(a); create index i on t(date(a)); insert into t values(1)')",
        "import numpy as np\nprint('now', np.datetime64('2020-01-01'), np.array(['today']))",
    ],
)
def test_a_library_with_no_time_in_its_result_is_repeatable(bench, source):
    outcome = bench.outcome(IMPORTS + source)
    assert outcome.runs == (outcome.runs[0],) * 2
    assert (outcome.chance, outcome.repeatable, outcome.runs[0].cells[0].raised) == (frozenset(), True, None)


def test_a_new_file_is_new_on_every_day(bench):
    source = "open('a', 'w').close()\nprint(abs(time.time() - os.path.getmtime('a')) < 600)"
    assert bench.outputs(IMPORTS + source) == {"True\n"}


def test_the_time_that_unittest_shows_differs_every_time(bench):
    source = "import unittest\nclass T(unittest.TestCase):\n    def test(self): pass\nunittest.main()"
    outcome = bench.outcome(source)
    assert float(outcome.runs[1].cells[0].output.split(" in ")[1].split("s")[0]) >= 0.125
    assert (outcome.chance, outcome.repeatable) == ({"clock"}, False)


def test_timeit_is_the_lessons_own_timer(bench):
    outcome = bench.outcome("import timeit\ntimeit.timeit('pass', number=1)")
    assert (outcome.chance, outcome.repeatable) == ({"clock"}, False)


@pytest.mark.parametrize(
    ("line", "chance"), [("print(hash('a'))", set()), ("import random; print(random.random())", {"random"})]
)
def test_a_timer_that_a_library_keeps_to_itself_is_not_blamed(bench, line, chance):
    outcome = bench.outcome(f"import logging\nlogging.warning('hi')\n{line}")
    assert outcome.runs[0] != outcome.runs[1]
    assert (outcome.chance, outcome.repeatable) == (chance, True)
