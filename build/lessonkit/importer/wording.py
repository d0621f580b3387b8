"""How authors word their titles, questions, options and answers."""

import re

from lessonkit.importer.pieces import CODE_SPAN, Role, plain
from lessonkit.spec.models import Stage

_ANSWER = (
    r"answers?|solutions?|reveal(?:ed)?|antwort(?:en)?|lösung(?:en)?|réponses?|respuestas?|soluci(?:ón|ones)"
)
_QUALIFIER = r"(?:(?:the|correct|right|model|sample|possible|suggested|example|expected|one|an?) ){0,3}"
_NUMBER = r"(?: (?:key|(?:to |for )?(?:q|question |task )?\d+))?"
TICKS, CROSSES = "✅✓✔☑", "❌✗✘✖"

ANSWER_LABEL = re.compile(
    rf"[^\w`]*(?:{_QUALIFIER}(?:{_ANSWER}|ans|correct(?: option| choice)?|explanation){_NUMBER}"
    r"[*_ ]*(?:[:=—–→]|-+>|- |\.?[*_]*$)|(?:the )?(?:correct |right )?answers? (?:is|are|was)\b[*_]*:?)",
    re.I,
)
"""What opens a line that gives an answer."""
ANSWER_WITHIN = re.compile(
    rf"{CODE_SPAN}|(?P<answer>(?<=[\s.?!])(?<!your )[(\[*_]{{0,3}}"
    rf"(?:{_QUALIFIER}(?:{_ANSWER})[*_]*:(?=[\s*_]*[^\s*_])|the (?:correct )?answer is\b)"
    rf"|(?:(?<=\?\s)|(?<=\?\*\*\s))(?:→|[-=]>|[{TICKS}]))",
    re.I,
)
"""Where an answer starts in the middle of a line."""
SHORT_ANSWER = re.compile(r"[*_]*A\d*[*_]*:")
VERDICT = r"(?:True|False|TRUE|FALSE)"
HINT_LABEL = re.compile(r"[^\w`]*(?:hint|clue)(?: \d+)?[*_]*\s*(?:[:—–]|$)", re.I)
NOTE_LABEL = re.compile(
    r"[^\w`]*(?:teacher|speaker|presenter|instructor)(?:'?s?'? notes?| only)?[*_]*:", re.I
)
QUESTION_LABEL = re.compile(r"[*_]*(?:Q|Question) ?\d*[*_]*[:.)]", re.I)
LETTER = re.compile(r"[*_]*\(?(?P<letter>[A-Ha-h])[*_]*\\?[).:][*_]*(?:\s+|$)")
RESULT_WORDS = re.compile(
    r"\b(?:outputs?|print(?:s|ed)?|results?|displays?|displayed|shows?|shown|gives?|errors?|happens?|traceback)\b",
    re.I,
)
EXPLAINS = re.compile(
    r"\W*(?:why|because|explanation|explained|(?:the |actual )?(?:output|result)s?|what happen(?:ed|s))\b\W*",
    re.I,
)
MINUTES = re.compile(r"[(\[]?\s*(?:⏱️?\s*)?\b(\d{1,3})\s*min(?:ute)?s?\b\.?\s*[)\]]?", re.I)

_STAGES: dict[Stage, str] = {
    "exit": r"exit (?:ticket|question|slip)|plenary|before you (?:go|leave)|exit$",
    "predict": r"predict(?:ion)?s?\b",
    "investigate": r"investigat(?:e|ion)|explore|debug(?:ging)?\b|bug hunt|(?:find|spot|hunt) the bug",
    "modify": r"modify",
    "check": r"(?:quick |knowledge |concept )?"
    r"(?:check(?:point)?(?: your understanding)?|quiz|question|q(?=\d)|true(?: or | ?/ ?)false)",
    "make": r"make(?! sure)|your turn|challenge|exercise|task|project",
    "run": r"run(?![ -](?:time|length))(?: it)?|try it",
}
_PREFIX = r"[\W\d_]*(?:(?:step|part|stage|primm) ?\d*\W+)?"
_FOR_TEACHER = re.compile(
    r"(?:teacher|speaker|instructor)'?s?'? (?:notes?|only|guide)|for (?:the )?teachers?", re.I
)
_GIVES_ANSWERS = re.compile(
    rf"(?<!your )\b(?:{_ANSWER}|mark scheme)\b(?! (?:the|these|this|each|all)\b)", re.I
)
_CHECK_YOURS = re.compile(r"(?:check|mark|compare) your (?:answer|solution|prediction)|were you right", re.I)


def stage_in(title: str) -> tuple[Stage | None, str]:
    """The stage that a title suggests, and the title less a label such as `Predict:`."""
    for stage, words in _STAGES.items():
        labelled = re.match(
            rf"{_PREFIX}(?:{words})(?: ?\d+)?[*_]*\s*(?:[:—–|·]|- )[*_]*\s*(?=\S)", title, re.I
        )
        if labelled and re.sub(r"[\W_]", "", labelled[0]).lower() == stage:
            return stage, title[labelled.end() :]
        if labelled or re.match(rf"{_PREFIX}(?:{words})(?![^\W\d])", title, re.I):
            return stage, title
    last = re.search(r"[(:—–-]\s*(\w+)\W*$", title)
    return next((stage for stage in _STAGES if last and last[1].lower() == stage), None), title


def role_of_title(title: str) -> Role:
    words = plain(title)
    if _FOR_TEACHER.search(words):
        return "note"
    if _CHECK_YOURS.search(words) or ANSWER_LABEL.match(words):
        return "answer"
    return "answer" if _GIVES_ANSWERS.search(words) and not words.endswith("?") else ""


def role_of_name(name: str) -> Role:
    """What a class name says about the content that has it."""
    for role, words in ("answer", f"{_ANSWER}|correct|spoiler"), ("note", "notes|teacher|instructor"):
        if re.search(rf"\b(?:{words})\b", name, re.I):
            return "answer" if role == "answer" else "note"
    return "hint" if re.search(r"\bhints?\b", name, re.I) else ""


def is_bold(text: str) -> bool:
    return bool(re.fullmatch(r"(\*\*|__)(?:(?!\1).)+\1", text.strip(), re.S))


def is_question(text: str) -> bool:
    """It ends with a question mark, or with one and then a short instruction."""
    return bool(QUESTION_LABEL.match(text) or re.search(r"[?？](?:\W*|\s+[^?]{1,40})$", plain(text)))


def after(label: re.Match[str]) -> str:
    """What follows a label, with the bold marks that the label shared made whole again."""
    rest = label.string[label.end() :].strip()
    for mark in "**", "__", "*", "_":
        if label[0].count(mark) % 2:
            return rest.replace(mark, "", 1).strip()
    return rest


def key_of(text: str) -> str:
    """Equal for two wordings that differ only in emphasis and spacing."""
    return " ".join(plain(text).split())


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", plain(text).lower()))


def asks_for_result(text: str) -> bool:
    return bool(re.search(r"\b(?:what|which|predict)\b", text, re.I) and RESULT_WORDS.search(plain(text)))
