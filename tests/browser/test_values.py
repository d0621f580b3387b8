"""The study page reads values by the rule of portable/compare.py."""

import random
import warnings

import pytest

from lessonkit.formats.scripts import page_scripts
from lessonkit.portable.compare import same_value

# Each row spells one value, or near misses of it, in several ways.
SPELLINGS = [
    "1 +1 0x1 0b1 0o1 (1) 01 1.0 1. 1e0 True 1+0j --1 -(-1) +True".split(),
    "0 -0 00 0_0 0.0 -0.0 .0 False 0j -0j".split(),
    "2.5 2.50 25e-1 02.5 2._5 -2.5 -(2.5) 1_000 1000 1__000 1E3 1e999 inf nan".split(),
    "9007199254740993 9007199254740992 9007199254740992.0 1e22 10000000000000000000000".split(),
    "2j 2J 1+2j (1+2j) 1.0+2.j 1-2j -1-2j 2j+1 1+-2j 1+(2j) 1+2 0+2j".split(),
    r"""a 'a' "a" '''a''' u'a' f'a' b'a' B"a" ur'a' '\x61' '\141' '\u0061' b'\x61' ''"a" b''"a" """.split(),
    r"""'\n' '\12' r'\n' '\\n' '\q' '\\q' '\x6' b'\u0061' b'\\u0061' '\'' "'" '''' '\U00110000'""".split(),
    r"""é 'é' '\xe9' b'é' b'\xe9' '😀' '\U0001f600' '#' # '' "" '5' 5 'a,b' a,b""".split(),
    "None none 'None' ... Ellipsis set() {} () [] (,) [,] Point(1) range(3)".split(),
]
SHAPES = ["{0}"] * 6 + [
    *("[{0}, {1}]", "[{0},{1},]", "[{0}]", "[{0} {1}]", "({0}, {1})", "{0}, {1}", "({0},)", "({0})"),
    *("{{{0}, {1}}}", "{{{1}, {0}}}", "{{{0}}}", "{{{0}: {1}}}", "{{{0}: 1, {1}: 2}}", "{{{1}: 2, {0}: 1}}"),
    *("{{{0}: 1, {1}}}", " {0} ", "{0} # why"),
]


def written_twice(chance, depth):
    """Return two texts that are often the same value, and otherwise nearly so."""
    if not depth:
        row = chance.choice(SPELLINGS)
        first = chance.choice(row)
        return first, chance.choice([first, chance.choice(row)])
    parts = [written_twice(chance, chance.randrange(depth)) for _ in range(2)]
    at = chance.randrange(len(SHAPES))
    shapes = SHAPES[at], SHAPES[at - chance.randrange(2)]
    return tuple(shape.format(*side) for shape, *side in zip(shapes, *parts, strict=True))


def with_a_slip(chance, text):
    at = chance.randrange(len(text))
    return text[:at] + chance.choice(["", *"'\"\\,.-_ ()[]{}:0ej"]) + text[at + chance.randrange(2) :]


@pytest.fixture
def browser_verdicts(page):
    import_map = str(page_scripts("study")).partition("</script>")[0]
    page.set_content(f"{import_map}</script>")
    judge = """async pairs => {
        const { sameValue } = await import("web/marking/values.js");
        return pairs.map(pair => sameValue(...pair));
    }"""
    return lambda pairs: page.evaluate(judge, [list(pair) for pair in pairs])


def test_the_page_and_python_agree(browser_verdicts):
    chance = random.Random(1)
    pairs = [(first, second) for row in SPELLINGS for first in row for second in row]
    nested = [written_twice(chance, 3) for _ in range(4000)]
    pairs += nested + [(with_a_slip(chance, stated), real) for stated, real in nested]
    with warnings.catch_warnings(action="ignore"):  # Python warns of odd escapes as it reads them.
        expected = [same_value(*pair) for pair in pairs]
    found = browser_verdicts(pairs)
    assert [pair for pair, ours, theirs in zip(pairs, expected, found, strict=True) if ours != theirs] == []
    respelt = sum(same and stated != real for same, (stated, real) in zip(expected, pairs, strict=True))
    assert 300 < respelt < len(pairs) / 2
