import pytest

from lessonkit.spec.read import read_leniently

LESSON = """
title: T
minutes: 9
{front}
steps:
  - run: First
    code: a = 1
  - run: Faulty
    id: base
    facts:
      n: 1
    {fault}
  - run: User
    id: middle
    uses: base
  - run: Second user
    uses: [middle]
  - slide: Quoter
    text: There are {{{{ n }}}}.
  - run: Last
"""
ALL = ["First", "Faulty", "User", "Second user", "Quoter", "Last"]


@pytest.fixture
def left(write):
    def left(front="", fault=""):
        lesson, problems = read_leniently(write(LESSON.format(front=front, fault=fault)))
        assert len(problems) == bool(fault) or front
        return lesson and [step.title for step in lesson.steps]

    return left


def test_a_sound_lesson_is_whole(left):
    assert left() == ALL


@pytest.mark.parametrize("fault", ["notes: Note: this", "ntoes: x", "Minutes: 5", "hints:\n      -"])
def test_a_fault_in_mere_words_costs_only_its_key(left, fault):
    assert left(fault=fault) == ALL


@pytest.mark.parametrize("fault", ["cod: a = 1", "code: a = 1\n      b = 2", "zzz: 1", "make: Two", "words"])
def test_a_faulty_step_takes_its_users_with_it(left, fault):
    assert left(fault=fault) == ["First", "Last"]


def test_a_step_is_not_proven_without_the_code_that_slipped_out_of_it(write):
    text = "title: T\nsteps:\n  - run: First\n  - run: Faulty\n    code: |\n x = 1\n"
    lesson, (problem,) = read_leniently(write(text))
    assert ([step.title for step in lesson.steps], problem.at.line) == (["First"], 6)


def test_in_a_notebook_all_later_steps_are_users(left):
    assert left("notebook: yes", "cod: a") == ["First"]


@pytest.mark.parametrize(
    ("front", "fault"), [("fils: data.csv", ""), ("notebook: maybe", ""), ("goal: find {{ n }}", "cod: a")]
)
def test_nothing_is_left_where_only_follow_on_errors_would_come(left, front, fault):
    assert left(front, fault) is None


def test_minutes_are_not_added_up_without_all_the_steps(write):
    lesson, _ = read_leniently(write(LESSON.format(front="goal: a: b", fault="cod: a")))
    assert (lesson.minutes, lesson.goal, lesson.at_key("title").line) == (None, None, 1)
