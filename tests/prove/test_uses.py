import os

import pytest


def test_used_code_runs_first_silently_once_with_its_own_input(check):
    check.passes("""
        - run: A
          uses: [left, right]
          code: print(log, input())
          input: mine
          output: |
            mine
            ['Al', 1, 2] mine
        - slide: B
          uses: left
          assert: log == ["Al", 1]
        snippets:
          base:
            code: log = [input("Name? ")]
            input: Al
          left: {uses: base, code: log.append(1)}
          right: {uses: base, code: log.append(2); print(log)}
    """)


def test_faults_in_uses(check):
    check.finds(
        "- run: A\n  id: fares\n  code: x = 1\n- run: B\n  code: x\n  uses: [fare] <<", "Did you mean `fares`"
    )
    check.finds("- run: A\n  id: a\n  code: x = 1\n  uses: a <<", "circle")
    check.finds("- run: A\n  id: a\n  code: x = 1\n- run: B\n  code: x = 1\n  id: a <<", "already has the id")
    check.finds(
        "- run: A\n  id: a\n  code: x\n  unchecked: part\n- run: B\n  code: x\n  uses: a <<", "is not run"
    )


def test_setups_that_clash(check):
    check.finds(
        """
        - run: A
          uses: [a, b] <<
          code: print(1)
        snippets:
          a: print = 1
          b: print(2)
        """,
        "works alone",
        "TypeError",
    )


def test_a_notebook_shares_one_interpreter_and_goes_on_after_an_error(check):
    lesson = """
        - run: A
          code: |
            word = "hi"
            word  # => 'hi'
          output: 'hi'
        - run: B
          code: word += "!"; 1 / 0
          error: ZeroDivisionError
        - run: C
          text: |
            ```python
            print(word)  # => hi!
            ```
          code: len(word)
          output: {}
        notebook: true
    """
    check.passes(lesson.format(3))
    check.finds(lesson.format("2 <<"))


def test_a_task_goes_on_from_the_notebook_and_leaves_it_alone(check):
    check.passes("""
        - modify: A
          code: x = 1
          tasks:
            - do: Add one.
              starter: {code: print(x), output: 1}
              solution: {code: x += 1; print(x), output: 2}
        - {run: B, code: x, output: 1}
        notebook: true
    """)


def test_one_error_in_a_notebook_is_reported_once(check):
    check.finds("- run: A\n  code: x = y <<\n- run: B\n  code: x\n- run: C\n  code: x + 1\nnotebook: true")


def test_code_and_data_in_files(check, write):
    write("1\n2\n", "lessons/data/n.txt")
    code = write(b"\xef\xbb\xbfprint(sum(map(int, open('data/n.txt'))))\r\n", "lessons/add.py")
    lesson = "- run: A\n  file: add.py\n  output: 3{}\nfiles: [data/n.txt]"
    assert {code, code.parent / "data/n.txt"} <= set(check.passes(lesson.format("")).sources)
    write("1\n", "lessons/data/n.txt")
    check.finds(lesson.format(" <<"))
    check.finds("- run: A\n  file: add.py <<", "under `files`", f'File "{code}", line 1')


def test_what_is_missing_is_one_error(check):
    check.finds("- run: A\n  code: import not_here\nrequires: [not-here] <<", "pip install not-here")
    report = check.finds("- run: A\n  code: open('gone.csv')\nfiles: [gone.csv] <<", "no file")
    assert check.path.with_name("gone.csv") in report.sources


@pytest.mark.parametrize(
    "key", ["- run: A\nfiles: '{}' <<", "- run: A\n  file: '{}' <<", "- run: A\n  alt: x\n  image: '{}' <<"]
)
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("../outside.txt", "outside"),
        ("/outside.txt", "outside"),
        ("C:outside.txt", "outside"),
        ("data\\a.txt", "`data/a.txt`"),
        ("Data/a.txt", "spelt `data`"),
        ("data", "not a file"),
        ("data/a.txt/b", "cannot be read"),
    ],
)
def test_paths_stay_inside_the_folder(check, write, key, name, words):
    write("x", "outside.txt")
    write("x", "lessons/data/a.txt")
    check.finds(key.format(name), words)


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
def test_a_link_may_not_lead_outside(check, write, tmp_path):
    write("x", "lessons/a.txt").with_name("link.txt").symlink_to(write("x", "outside.txt"))
    check.finds("- run: A\nfiles: link.txt <<", "outside")


def test_files_may_not_hold_answers(check, write):
    write("print(1)", "lessons/done.py")
    write("a: 1", "lessons/data.yaml")
    check.passes("- run: A\nfiles: data.yaml")
    check.finds("- run: A\nfiles: lesson.yaml <<", "a lesson")
    check.finds(
        "- make: A\n  tasks:\n    - do: It\n      solution: {file: done.py}\nfiles: ./done.py <<", "solution"
    )
