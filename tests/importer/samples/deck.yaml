title: Lists
subtitle: 'Keeping many values in one place · Lists: a first look'
criteria:
  - Make a list
  - Read an item by its **index**
files:
  - heights.csv

steps:
  - predict: Snack time
    minutes: 3
    id: snack_time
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
    id: adding_more
    uses:
      - snack_time
    code: |
      snacks.append("pie")
      print(len(snacks))  # => 4

  - slide: Ask the shell
    uses:
      - adding_more
    code: |
      print(repr(snacks[-1]))
      print(len(snacks) * 2)
    output: |
      'pie'
      8

  - slide: Ask the shell
    uses:
      - adding_more
    code: |
      snacks[9]
    error: 'IndexError: list index out of range'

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
      who = input("Who? ")
      print([r["height"] for r in rows if r["name"] == who])
    input:
      - Bo
    output: |
      Who? Bo
      ['148']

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

  - investigate: a fragment
    code: |
      for row in table:
          draw(row)
    unchecked: "it stops with NameError: name 'table' is not defined"
    ask: What is missing here?
    answer: Nobody made the table.

  - modify: Modify
    tasks:
      - do: Add a snack of your own.
      - do: Print the last snack.
        hints:
          - Negative numbers count from the end.
        solution:
          uses:
            - adding_more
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
