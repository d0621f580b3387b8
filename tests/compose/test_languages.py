"""What `lang` changes: the direction of prose, and lessonkit's own words."""

import json
import re

import pytest

from lessonkit.document.inline import plain
from lessonkit.labels import TRANSLATIONS, default_labels
from support.decks import edition


@pytest.mark.parametrize(
    ("lang", "direction"),
    [
        ("ar", "rtl"),
        ("HE", "rtl"),
        ("fa-IR", "rtl"),
        ("pa-Arab-PK", "rtl"),
        ("ar-Latn", "ltr"),
        ("arn", "ltr"),
        ("de-1996", "ltr"),
    ],
)
def test_the_language_tag_gives_the_direction(lang, direction):
    assert edition(lang=lang).style.direction == direction


def words_of(write, view_of, course, lesson=""):
    write(course, "lessons/course.yaml")
    text = f"title: T\n{lesson}\ngoal: écrire une boucle\nsteps:\n  - slide: S\n    text: Words.\n"
    edition = view_of(write(text)).edition
    return edition.style.labels, plain(edition.sections[0].blocks[0].text)


@pytest.mark.parametrize(
    ("course", "lesson", "answer", "goal"),
    [
        ("lang: en-GB", "", "Answer", "Today you will learn to écrire une boucle"),
        ("lang: fr", "", "Réponse", "Aujourd’hui, tu vas apprendre à écrire une boucle"),
        ("lang: fr", "lang: es-MX", "Respuesta", "Hoy aprenderás a écrire une boucle"),
        ("lang: DE\nlabels: {answer: Ergebnis}", "", "Ergebnis", "Das lernst du heute: écrire une boucle"),
        ("lang: pt", "", "Answer", "écrire une boucle"),
        ("labels: {goal_lead: Hoje}", "lang: pt", "Answer", "Hoje écrire une boucle"),
    ],
)
def test_our_words_follow_the_language_and_a_course_s_own_win(write, view_of, course, lesson, answer, goal):
    labels, opening = words_of(write, view_of, course, lesson)
    assert (labels["answer"], opening) == (answer, goal)
    assert labels.keys() == default_labels().keys()


@pytest.mark.parametrize("language", ["fr", "de", "es"])
def test_each_language_has_every_label_with_its_placeholders(language):
    def placeholders(labels):
        return {key: sorted(re.findall(r"{\w+}", words)) for key, words in labels.items() if words.strip()}

    translated = json.loads((TRANSLATIONS / f"{language}.json").read_bytes())
    assert placeholders(translated) == placeholders(default_labels())
