"""Quiz questions as teachers write them. Each is tried with its right key and with a likely wrong one."""

import textwrap

import pytest

LOOP = "code: |\n  total = 0\n  for n in range(1, 4):\n      total += n\n"
PAIR = "columns:\n  - {title: A, code: print(2 * 3)}\n  - {title: B, code: print('2' * 3)}\n"
GRADE = "code: |\n  mark = int(input('Mark: '))\n  print('Pass' if mark >= 50 else 'Fail')\ninput: 50\n"
# The stage, the keys, the right answer, a wrong one, and the line that the right one needs, if any.
QUESTIONS = [
    (
        "check",
        "code: |\n  def f(n): return n * 2\n  print(f(2))\nask: What does `f(3)` return?",
        "6",
        "4",
        "",
    ),
    ("check", "code: x = 5; y = x; x = 8; print(x)\nask: What is y?", "5", "8", "value y"),
    ("check", "code: x = 5; y = x; x = 8; print(x)\nask: Que vaut y ?\noptions: [5, 8]", "5", "8", "value y"),
    (
        "check",
        "code: x = 2; print(x * 3)\nask: With `x = 5`, what is printed?",
        "15",
        "6",
        "value (x := 5) * 3",
    ),
    ("check", "ask: Quel est le type de `7 / 2` ?\noptions: [int, float, str]", "float", "int", ""),
    ("check", "ask: What is `17 % 5`?\noptions: [2, 3, 3.4]", "2", "3", ""),
    ("check", "ask: Combien vaut `2 ** 3 ** 2` ?", "512", "64", ""),
    ("exit", "ask: Was ergibt `10 / 2`?\noptions: [5, 5.0]", "5.0", "5", ""),
    ("check", "ask: ¿Qué devuelve `'hola'.upper()`?", "HOLA", "Hola", ""),
    ("check", "ask: '`len(\"python\")` 的值是多少？'", "6", "5", ""),
    ("check", "ask: Что выведет `print('a', 'b', sep='-')`?", "a-b", "a b", ""),
    (
        "check",
        "ask: Which error does `int('3.5')` give?\noptions: [TypeError, ValueError]",
        "ValueError",
        "TypeError",
        "",
    ),
    ("check", "ask: What is `type(1 / 1)`?\noptions: [int, float]", "float", "int", ""),
    ("check", "ask: Is `'10' < '9'`?\noptions: [True, False]", "True", "False", ""),
    ("check", "ask: What is `'1' + '1'`?\noptions: [2, 11, '\"11\"']", "'\"11\"'", "11", ""),
    ("check", "ask: If `x = 7`, what is `x // 2`?", "3", "3.5", ""),
    ("check", "ask: Quanto é `math.floor(-2.5)`?", "-3", "-2", ""),
    ("check", "ask: What is `list(range(2, 5))`?", "'[2, 3, 4]'", "'[2, 3, 4, 5]'", ""),
    ("check", "ask: What does `int(input()) * 2` give?\ninput: 21", "42", "2121", ""),
    ("check", "code: nums = [1, 2]\nask: What is `len(nums)` after `nums.append(9)`?", "3", "2", ""),
    ("check", "code: x = 5\nask: What is `x` after `x += 1`?\noptions: [5, 6]", "6", "5", ""),
    ("check", "code: x = 5; x += 1\nask: What is `x` after `x += 1`?\noptions: [6, 7]", "6", "7", ""),
    ("investigate", LOOP + "ask: Welchen Wert hat `total` am Ende?", "6", "10", ""),
    ("check", LOOP + "ask: State the final total.", "6", "10", "value total"),
    ("check", LOOP + "ask: How often does line 3 run?\noptions: [3, 4]", "3", "4", "times line 3"),
    ("exit", "code: print('ha' * 2)\nask: このプログラムの出力は？", "haha", "ha ha", ""),
    ("check", "code: print('Hi', 'Al')\nask: ما هو الناتج؟\noptions: [HiAl, Hi Al]", "Hi Al", "HiAl", ""),
    ("check", "code: print('a'); print('b')\nask: Last line?\noptions: [a, b]", "b", "a", "line 2"),
    (
        "check",
        "code: print(7 // 2)\nask: What happens?\noptions: [It prints 3, It prints 3.5]",
        "It prints 3",
        "It prints 3.5",
        "",
    ),
    (
        "check",
        "code: print('You are', 'old' if 9 > 10 else 'young')\nask: Which?\noptions: [old, young]",
        "young",
        "old",
        "",
    ),
    (
        "exit",
        "code: print([1][1])\nerror: IndexError\nask: Cosa succede?\noptions: [1, IndexError]",
        "IndexError",
        "1",
        "",
    ),
    ("check", "code: print(1 + 1)\nask: What happens?\noptions: [2, An error]", "2", "An error", ""),
    ("check", GRADE + "ask: Wat wordt er afgedrukt?\noptions: [Pass, Fail]", "Pass", "Fail", ""),
    ("check", "ask: |\n  Qu'affiche ceci ?\n  ```python\n  print(3 * '1')\n  ```", "111", "3", ""),
    (
        "slide",
        "text: |\n  ```pycon\n  >>> 1 == 1.0\n  True\n  ```\nask: And?\noptions: [True, False]",
        "True",
        "False",
        "",
    ),
    ("check", PAIR + "ask: What does B print?\noptions: [6, 222]", "222", "6", "output of B"),
    ("check", PAIR + "ask: And the first?\noptions: [6, 222]", "6", "222", "output of column 1"),
    ("check", "uses: lib\nask: What does `double(4)` return?", "8", "16", ""),
    ("run", "code: 'for i in range(3): print(i, end=\" \")'\nask: Write the output.", "0 1 2", "1 2 3 4", ""),
    (
        "check",
        "code: x = 4\nask: Which is even?\noptions: [x + 1, x * 3]\nanswer_from: each option % 2 == 0",
        "x * 3",
        "x + 1",
        "",
    ),
    (
        "check",
        "ask: A valid name?\noptions: [2nd, my_age, a-b]\nanswer_from: each option.isidentifier()",
        "my_age",
        "2nd",
        "",
    ),
]


def lesson(stage, keys, answer, source=""):
    keys = f"{keys}\nanswer: {answer}" + (f"\nanswer_from: {source}" if source else "")
    return f"- {stage}: Quiz\n{textwrap.indent(keys, '  ')}\nsnippets:\n  lib: 'def double(n): return n * 2'"


@pytest.mark.parametrize(("stage", "keys", "right", "wrong", "mend"), QUESTIONS)
def test_a_right_key_builds_and_a_wrong_one_does_not(check, stage, keys, right, wrong, mend):
    check.passes(lesson(stage, keys, right, mend))
    check.finds(lesson(stage, keys, wrong + " <<", mend))
    if mend:
        check.finds(lesson(stage, keys, wrong + " <<"))
        check.finds(lesson(stage, keys, right + " <<"), f"answer_from: {mend.split()[0]}")
