"""Code fences in prose. Python ones are run, and an `output` or `error` fence after one is a claim."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from lessonkit.compose.markdown import parser
from lessonkit.compose.spans import visible
from lessonkit.document import blocks as b
from lessonkit.portable.compare import tidy
from lessonkit.prove.findings import Findings
from lessonkit.prove.lab import Lab
from lessonkit.prove.load import language_of, leave_unchecked
from lessonkit.prove.script import PYTHON, Script
from lessonkit.prove.source import cleaned, split_comments
from lessonkit.spec.values import Keys, Text

_NOT_PROSE = {
    "code",
    "file",
    "input",
    "output",
    "error",
    "facts",
    "asserts",
    "bug",
    "gaps",
    "parsons",
    "tests",
}
_SESSION = "pycon"
_STATEMENT = re.compile(r"^>>>(.*(?:\n\.\.\.(?: .*)?$)*)((?:\n(?!>>>).*)*)", re.M)
"""What is typed at a prompt, and the reply."""
_ADVICE = "Mend it, state the error in an `error` fence after it, or open it with ```python unchecked: REASON"


def fence_blocks(info: str, content: str, withheld: list[b.Block] | None) -> list[b.Block]:
    language, source = _split(info)[0], visible(cleaned(content))
    if language in ("output", "error"):
        output = b.Output(tidy(content)) if language == "output" else b.Output("", tidy(content))
        if withheld is None:
            return [output]
        withheld.append(output)
        return []
    if withheld is not None and language in (PYTHON, _SESSION):
        is_session = language == _SESSION or source.startswith(">>>")
        typed = "\n".join(f">>>{found[1]}" for found in _STATEMENT.finditer(source)) if is_session else source
        if (bare := split_comments(typed)[0]) != source:
            withheld.append(b.Code(source, language))
            source = bare
    return [b.Code(source, language or "text")] if source else []


def order_fences(spec: object, first: Script | None, maths: bool, lab: Lab) -> None:
    """Runs the fences of each piece of prose in `spec`, in order, after `first` and what they use."""
    for text in _fenced(spec):
        scripts = _scripts(text, maths, lab.judge.findings)
        before = lab.setup_for([name for script in scripts for name in script.uses], first)
        can_run = all(used.runs for used in before)
        for number, script in enumerate(scripts, 1):
            script.name, script.setup, script.runs = f"<fence {number}>", before, can_run
            before = (*before, script)
        lab.order(*scripts)


def _fenced(value: object) -> Iterator[Text]:
    if isinstance(value, Text):
        if "```" in value or "~~~" in value:
            yield value
    elif isinstance(value, Keys):
        for key in type(value).model_fields:
            if key in value.model_fields_set and key not in _NOT_PROSE:
                yield from _fenced(getattr(value, key))
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _fenced(item)


def _scripts(text: Text, maths: bool, findings: Findings) -> list[Script]:
    scripts: list[Script] = []
    latest: Script | None = None
    for token in parser(maths).parse(text) if "\n" in text.strip() else ():
        if token.type != "fence":
            continue
        (language, rest), content = _split(token.info), _content(token, text)
        if language in ("output", "error") and latest and getattr(latest, language) is None:
            setattr(latest, language, content)
            continue
        latest = None
        if language in ("output", "error"):
            findings.unchecked(language, content.at, "no Python fence that runs comes before it")
        elif language == _SESSION or (language == PYTHON and content.startswith(">>>") and not rest):
            scripts += _session(content)
        elif language == PYTHON:
            script = Script(content, content.at, "", advice=_ADVICE)
            if reason := re.fullmatch(r"unchecked\b:?(.*)", rest):
                leave_unchecked(script, reason[1].strip(), content.at, findings)
            elif rest and not rest.startswith("uses:"):
                advice = "Only `unchecked: REASON` or `uses: ID` may stand there."
                findings.error(content.at, f"`{rest}` means nothing after a fence's language", advice)
            else:
                script.uses = [Text.placed(name, content.at) for name in re.findall(r"[^][,\s]+", rest[5:])]
                scripts.append(latest := script)
        elif re.search(r"#\s*=>|^>>> ", content, re.M):
            findings.unchecked("runs", content.at, "the fence is not marked `python`")
    return scripts


def _session(content: Text) -> Iterator[Script]:
    """The statements of a `>>>` session, each with the reply as its claim."""
    for found in _STATEMENT.finditer(content):
        at = content.line_at(content.count("\n", 0, found.start()) + 1)
        source = Text.placed(re.sub(r"(?m)^(\.\.\.)? ?", "", found[1]), at, content.first_line and at)
        script = Script(
            source, at, "", echo=True, advice="Mend it, or show the error after it as Python does."
        )
        reply = found[2].strip("\n")
        if re.match(r"Traceback |[\w.]+Error\b", reply):
            script.error = Text.placed(reply.rpartition("\n")[2], at)
        else:
            script.output = Text.placed(reply, at)
        yield script


def _split(info: str) -> tuple[str, str]:
    language, _, rest = info.strip().partition(" ")
    language = language_of(language.strip("{.}"))
    return _SESSION if language in ("python-repl", "python-console") else language, rest.strip()


def _content(token: Token, text: Text) -> Text:
    line = (token.map or [0])[0] + 1
    first = text.line_at(line + 1) if text.first_line else None
    return Text.placed(token.content, text.line_at(line), first)
