"""Knows the words with which authors mark stages, questions, answers, hints and notes."""

import re

from lessonkit.importer.pieces import Role
from lessonkit.importer.prose import CODE_SPAN, plain
from lessonkit.spec.models import Stage

_ANSWER = r"answers?|solutions?|reveal(?:ed)?|antwort(?:en)?|lösung(?:en)?|réponses?|respuestas?|solución"
_QUALIFIER = r"(?:(?:the|correct|right|model|sample|possible|suggested|example|expected|one|an?) ){0,3}"
TICK = "[✅✓✔☑]\ufe0f?"
ANSWER_LABEL = re.compile(
    rf"[^\w`]*(?:(?:tip|note|success):\*\* )?(?:{_QUALIFIER}(?:{_ANSWER}|ans|correct(?: option)?|explanation)"
    rf"(?: key| [a-z ]{{0,14}}\d+)?"
    r"[*_ ]*(?:[:=—–→]|-+>|- |\.?[*_\"]*(?m:\\?$))"
    r"|(?:the )?(?:correct |right )?answers? (?:is|are|was)\b[*_]*:?)",
    re.I,
)
_INSTRUCTION = (
    r"choose|select|pick|tick|circle|explain|justify|give|write|discuss|think|vote|talk|use|show|say|try|look"
    r"|answer|why|how|what|which|hint|\d+ m"
)
TELLING_COMMENT = re.compile(
    r"#\s*(?:-+>|→|(?:this |it )?(?:prints?|outputs?|answer|results?|gives|shows)\b)", re.I
)
# Where an answer starts in the middle of a line: at a label, an arrow after a question, words after a bold
# question that are no instruction, or a verdict.
ANSWER_WITHIN = re.compile(
    rf"{CODE_SPAN}|(?P<answer>(?<=[\s.?!])(?<!your )[(\[*_]{{0,3}}"
    rf"(?:{_QUALIFIER}(?:{_ANSWER})[*_]*:(?=[\s*_]*[^\s*_])|the (?:correct )?answer is\b)"
    rf"|(?:(?<=\?\s)|(?<=\?\*\*\s))(?:→|[-=]>|{TICK})"
    rf"|(?<=\?\*\* )(?!\W*(?:{_INSTRUCTION})\w*\b|\(?[a-h]\))(?=\S[^?]*$)"
    r"|(?-i:(?<=[-—–→.?!] )(?:\*\*(?:True|False)\.?\*\*|\((?:True|False)\)$|(?:True|False)\.?$)))",
    re.I,
)
REPLY = re.compile(rf"[*_]*(?:→|[-=]>|{TICK}|👉|A\d*[*_]*:|(?=(?:Option )?[A-H]\W* is (?:correct|right)\b))")
LETTER = re.compile(r"[*_~]*\(?(?P<letter>[A-Ha-h])[*_]*\\?[).:][*_]*(?:\s+|$)")
_HINT_LABEL = re.compile(r"(?i)[^\w`]*(?:show |need a )?(?:hints?|clue)(?: \d+)?[*_]*\s*(?:[:—–]|\W*$)")
_NOTE_LABEL = re.compile(r"(?i)[^\w`]*(?:teacher|speaker|presenter|instructor)(?:'?s?'? notes?| only)?[*_]*:")
_LABELS: dict[Role, re.Pattern[str]] = {"answer": ANSWER_LABEL, "hint": _HINT_LABEL, "note": _NOTE_LABEL}
_QUESTION_LABEL = re.compile(r"(?i)[*_]*(?:Q|Question) ?\d*[*_]*[:.)]")
OWN_LINE = re.compile(
    r"\\?\n(?=[*_~]*(?:\(?[a-h]\d*[*_]*\\?[).:][*_]*\s|[✅✓✔❌✗→]|\*\*.*\?\*\*)"
    rf"|\W*(?:\w+ ){{0,2}}(?:{_ANSWER}|explanation|hint|notes?|options|q(?:uestion)? ?\d*)"
    r"(?:[*_ \d]*:| is\b))",
    re.I,
)
EXPLAINS = re.compile(
    r"(?i)\W*(?:why|because|explanation|(?:the |actual )?(?:output|result)s?|what happen(?:ed|s)"
    rf"|true|false|yes|no|correct|.*: (?:fixed|the fix|explained))\b\W*|{TICK}.*"
)
_ANSWERS_TO = re.compile(
    rf"(?i)(?:[:(—–\d]|- ) *{_QUALIFIER}(?:{_ANSWER})\W*$|^\W*(?:{_ANSWER}) (?:to|for) |mark scheme"
    r"|were you right|(?:check|mark|compare) your (?:answer|solution|prediction)"
)
_NAMES_ANSWERS = re.compile(rf"(?i)(?<!your )\b(?:{_ANSWER})\b(?! (?:the|these|this|each|all)\b)[^?]*$")
_FOR_TEACHER = re.compile(
    r"(?i)(?:teacher|speaker|instructor)'?s?'? (?:notes?|only|guide)|for (?:the )?teacher"
)
_CLASSES: dict[Role, str] = {
    "answer": f"{_ANSWER}|correct|sol",
    "note": "notes|teacher|instructor|speaker",
    "hint": "hints?",
    "folded": "spoiler|dropdown|toggle|collapse|hidden|(?:hide|remove)(?!-output)|content-visible|d-none",
}
_STAGES: dict[Stage, str] = {
    "exit": r"exit (?:ticket|question|slip)|plenary|before you (?:go|leave)|exit$",
    "predict": r"predict(?:ion)?s?",
    "investigate": r"investigat(?:e|ion)|bug hunt|(?:find|spot|hunt) the bug",
    "modify": r"modify",
    "check": r"(?:quick |knowledge |concept )?(?:check(?:point)?|quiz|question|q(?=\d)|true(?: or |/)false)",
    "make": r"make(?! sure)|your turn|challenge|exercises?|task|project",
    "run": r"run(?![ -](?:time|length))(?: it)?|try it",
}


def stage_in(title: str) -> tuple[Stage | None, str]:
    """Gives the stage that a title names, and the title less a label such as `Predict:`."""
    for stage, words in _STAGES.items():
        if labelled := re.match(rf"(?i)\W*{stage}\s*(?:[:—–|·]|- )\s*(?=\S)", title):
            return stage, title[labelled.end() :]
        opening = rf"^[\W\d_]*(?:(?:step|part|stage|primm) ?\d*\W+)?(?:{words})(?![^\W\d])"
        if re.search(rf"(?i){opening}|[(:—–-]\s*{stage}\W*$", title):
            return stage, title
    return None, title


def role_of_title(title: str, was_asked: bool) -> Role:
    """Tells what a title says of its content. `Closed-form solution` is an answer only after a question."""
    words = plain(title)
    if _FOR_TEACHER.search(words):
        return "note"
    if ANSWER_LABEL.match(words) or _ANSWERS_TO.search(words) or (was_asked and _NAMES_ANSWERS.search(words)):
        return "answer"
    return "hint" if was_asked and _HINT_LABEL.match(words) else ""


def role_of_name(name: str) -> Role:
    """Tells what a class or a cell's tag says of the content that has it."""
    words = name.replace("_", "-")
    return next((role for role, names in _CLASSES.items() if re.search(rf"(?i)\b(?:{names})\b", words)), "")


def label_of(text: str) -> tuple[Role, str] | None:
    """Gives the role that a label such as `Hint:` gives a line, and the rest of the line."""
    return next(
        ((role, after(found)) for role, label in _LABELS.items() if (found := label.match(text))), None
    )


def is_caption(text: str) -> bool:
    """Tells a line such as `Answer:` or `Click to reveal`, whose job the keys do."""
    words = words_in(text)
    is_button = words <= words_in("click here to show me see reveal the answer answers solution solutions")
    return is_button and bool(words & {"answer", "answers", "solution", "solutions", "show", "reveal"})


def is_question(text: str) -> bool:
    """Tells whether it ends with a question mark, or with one and then a short instruction."""
    return bool(_QUESTION_LABEL.match(text) or re.search(r"[?？؟](?:\W*|\s+[^?]{1,40})$", plain(text)))


def unbolded(text: str) -> str:
    return re.sub(r"(?s)\A\s*\*\*((?:(?!\*\*).)+)\*\*\s*\Z", r"\1", text)


def after(label: re.Match[str]) -> str:
    """Gives what follows a label, with the bold marks that the label shared made whole again."""
    rest = label.string[label.end() :].strip()
    mark = next((mark for mark in ("**", "__", "*", "_") if label[0].count(mark) % 2), "")
    return rest.replace(mark, "", 1).strip().removeprefix("\\\n")


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", plain(text).lower()))
