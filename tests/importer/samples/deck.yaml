title: Lists
subtitle: 'Keeping many values in one place · Lists: a first look'
files:
  - heights.csv
notebook: yes

steps:
  - slide: Learning objectives
    text: |
      - Make a list
      - Read an item by its **index**

  - predict: Snack time
    minutes: 3
    code: |
      snacks = ["fig", "nut", "jam"]
      print(snacks[1])
    output: nut
    ask: What does line 2 print?
    options:
      - fig
      - nut
      - An error
    answer: nut
    why: Counting starts at zero.
    notes: |
      Take a vote first.

      class: ask who counts from one

  - run: Adding more
    code: |
      snacks.append("pie")
      print(len(snacks))  # => 4

  - slide: Ask the shell
    text: |
      ```pycon
      >>> snacks[-1]
      'pie'
      >>> len(snacks) * 2
      8
      >>> snacks[9]
      Traceback (most recent call last):
        File "<stdin>", line 1, in <module>
      IndexError: list index out of range
      ```

  - slide: Lists and strings
    columns:
      - title: List
        text: |
          Can change\
          in place
        code: |
          print([1, 2] + [3])
      - title: String
        text: |
          Cannot change\
          Written like `{{ this }}`

  - slide: Real data
    minutes: 5
    code: |
      import csv

      with open("heights.csv") as f:
          rows = list(csv.DictReader(f))
      who = "Bo"
      print([r["height"] for r in rows if r["name"] == who])
    output: "['148']"

  - check: Quiz
    questions:
      - ask: Which of these make a list?
        options:
          - '`[]`'
          - '`{}`'
          - '`list("ab")`'
        answer:
          - '`[]`'
          - '`list("ab")`'
      - ask: What is the first index?
        answer: Zero, always.

  - modify: Modify
    tasks:
      - do: Add a snack of your own.
      - do: Print the last snack.
        hints:
          - Negative numbers count from the end.
        solution:
          code: |
            snacks.append("bun")
            print(snacks[-1])
          output: bun

  - exit: Exit ticket
    ask: Why does `snacks[3]` fail on a list of three?
    answer: The last index is two.

# Not placed:
# footer: Hill Road School
# background picture: sunset.jpg
