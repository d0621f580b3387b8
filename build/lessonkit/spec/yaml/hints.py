"""Explains a stated value that is wrong only because YAML took something off what the author typed."""

import textwrap

from lessonkit.spec.values import Text
from lessonkit.spec.yaml.write import quoted


def yaml_hint(stated: Text, real: str) -> str:
    """Gives advice if lost quotes or lost indentation explain the mismatch, or else nothing."""
    if stated.with_quotes == real.strip():
        return f"YAML takes off the outer quotes. To keep them, add another pair: {quoted(real.strip())}"
    lines = [line.rstrip() for line in real.strip("\n").split("\n")]
    flush = textwrap.dedent("\n".join(lines)).split("\n")
    if lines != flush == [line.rstrip() for line in stated.strip("\n").split("\n")]:
        return (
            "YAML takes off the spaces that all the lines start with. To keep them, open the block with the\n"
            "indentation indicator `|2`: the margin is then two spaces in from the key."
        )
    return ""
