# Change anything here. `lessonkit check` runs the code and tells you if an output or answer is false.
# `lessonkit serve` shows the slides as you type, and `lessonkit build` writes the whole pack.
title: My first lesson
minutes: 20
goal: use a variable in a calculation
criteria:
  - I can say what a short program will print.
  - I can change a program to give a new result.

# A step opens with its stage and title. The stages are predict, run, investigate,
# modify, make, check, exit and slide. Use any of them, in any order.
steps:
  - predict: Cinema tickets
    minutes: 5
    # Code goes under `|`, indented.
    code: |
      price = 8
      people = 3
      print(price * people)
    ask: What will this program print?
    options:
      - 11
      - 24
      - 888
    # The answer is proven against what the code really does.
    answer: 24
    why: The `*` sign multiplies the two numbers.
    # Notes, answers and solutions never reach the students' copy.
    notes: Take a vote before you show the answer.

  - run: Add some popcorn
    minutes: 5
    code: |
      tickets = 8 * 4
      popcorn = 5
      total = tickets + popcorn
      print("Total:", total)
    # Make this wrong on purpose, and see what the check says.
    output: |
      Total: 37
    # A fact is worked out from the run. Use it in any prose with double braces.
    facts:
      share: total / 4
    notes: Ask what each of the four pays. It is {{ share }}.

  - modify: A bigger group
    minutes: 7
    tasks:
      - do: Change the program so that it prints the cost of tickets for 5 people.
        hints:
          - Only one number has to change.
        starter: |
          price = 8
          people = 3
          print(price * people)
        solution: |
          price = 8
          people = 5
          print(price * people)
        # The solution must pass these tests, and the starter must not.
        tests:
          - output: 40

  - exit: Before you go
    minutes: 3
    ask: Why give the price a name, and not type the number each time?
    answer: If the price changes, only one line has to change.
