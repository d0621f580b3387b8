title: Again and again
subtitle: A first `for` loop
minutes: 60
goal: Repeat instructions with a `for` loop.
criteria:
  - I can say which numbers `range` gives.
  - I can trace a variable through a loop.
  - I can write a loop that builds up a total.
prepare:
  - Copy the `code` folder to each computer.
  - Print one handout for each student.
  - Students should already have met `print`, `input` and variables.
vocabulary:
  loop: instructions that are repeated
  body: the indented lines that a loop repeats
  iteration: one trip through the body
  loop variable: the variable that takes a new value on each trip
links:
  - lesson: penguins
    text: "Next lesson: Which penguin is it?"

steps:
  - slide: Lines for a punishment
    only: slides
    minutes: 3
    text: You must write "I will not copy and paste" a hundred times. Is this a good start?
    code: |
      print("I will not copy and paste")
      print("I will not copy and paste")
      print("I will not copy and paste")
    notes: Ask what would happen if the sentence had to change. Collect the word "repeat" from the class.

  - predict: Ready to launch
    minutes: 4
    id: launch
    code: |
      for count in range(3):
          print(count)
      print("Go!")
    output: |
      0
      1
      2
      Go!
    ask: What is the **first** line that this program prints?
    options:
      - 0
      - 1
      - 3
      - count
    answer: 0
    answer_from: line 1
    why: "`range(3)` gives three numbers. It starts at 0 and stops before 3."
    notes: Expect votes for 1. Do not correct them; let the run do it.

  - run: Launch it
    minutes: 4
    text: Run `launch.py` and compare it with your prediction. Then put four spaces before the last line and run it again.
    ask: How many times is `Go!` printed now? Why?
    answer: "{{ goes }} times. Indenting the line put it in the loop's body."
    lines: 2
    notes: Name the parts now, pointing at each. The loop variable is `count`, and the body is what is indented.

  - predict: Pocket money
    minutes: 4
    code: |
      saved = 0
      for week in range(1, 4):
          saved = saved + 5
      print(saved)
    output: 15
    assert:
      - list(range(1, 4)) == [1, 2, 3]
    ask: What does this program print?
    options:
      - 5
      - 20
      - 15
      - 4
    answer: 15
    why: "`range(1, 4)` gives 1, 2 and 3, so 5 is added three times."
    hints:
      - Write down each value of `week` first.
    notes: A vote for 20 counts the stop number. A vote for 5 forgets that `saved` keeps its value.

  - run: Choose how long to save
    minutes: 4
    id: savings
    text: Run `savings.py` with a few different numbers. Here, someone typed 2.
    code: |
      weeks = int(input("How many weeks? "))
      saved = 0
      for week in range(weeks):
          saved = saved + 5
          print("You have", saved)
    input: [2]
    output: |
      How many weeks? 2
      You have 5
      You have 10
    notes: Ask someone to type 0. The body never runs, and that is not an error.
    stuck:
      - symptom: A `ValueError` straight after typing.
        ask: What did you type, and what does `int` need?
        fix: Type digits, not a word.
        code: int(input("How many weeks? "))
        input: [two]
        error: ValueError

  - investigate: Trace the total
    minutes: 6
    text: Fill in a row each time that line 3 has run.
    code: |
      total = 0
      for number in range(2, 6):
          total = total + number
    trace:
      rows: 5
      variables: [number, total]
      line: 3
    notes: Do the first row together. Say "the new total is the old total plus the number".
    support: Use a cup of counters for `total`, and add `number` counters on each trip.

  - investigate: Match the ranges
    minutes: 4
    text: "`list` shows every number in a range. A third number sets the size of the step."
    match:
      - list(range(4))
      - list(range(1, 5))
      - list(range(0, 8, 2))
      - list(range(4, 0, -1))
    extend: Ask for a range that gives no numbers at all.

  - check: How many trips?
    minutes: 3
    ask: Which of these make a loop run exactly **five** times? Choose all that do.
    options:
      - "`range(1, 5)`"
      - "`range(5)`"
      - "`range(0, 6)`"
      - "`range(10, 15)`"
    answer:
      - "`range(5)`"
      - "`range(10, 15)`"
    answer_from: each len(option) == 5
    why: With a step of 1, the number of trips is the stop minus the start.

  - investigate: Put it in order
    minutes: 5
    text: Build a program that doubles 1 four times, and prints only the result.
    code: |
      size = 1
      for turn in range(4):
          size = size * 2
      print(size)
    output: 16
    parsons:
      distractors:
        - size = 0
    notes: Ask why the spare line would spoil the result, however long the loop ran.

  - modify: Fill the gaps
    minutes: 4
    text: Complete the program so that it prints the 7 times table, from 1 × 7 to 4 × 7.
    code: |
      for row in range(1, 5):
          print(row, "x 7 =", row * 7)
    output: |
      1 x 7 = 7
      2 x 7 = 14
      3 x 7 = 21
      4 x 7 = 28
    gaps:
      - for
      - "5"
      - row * 7

  - modify: A real countdown
    minutes: 7
    tasks:
      - do: Make the program count **down** from the number typed to 1, and then print `Go!`.
        hints:
          - "`range` can take a start, a stop and a step."
          - A step of `-1` counts down.
          - The loop ends just before it reaches the stop.
        starter:
          id: countdown
          code: |
            start = int(input("From? "))
            for count in range(start):
                print(count)
            print("Go!")
          input: [3]
        solution:
          code: |
            start = int(input("From? "))
            for count in range(start, 0, -1):
                print(count)
            print("Go!")
          input: [3]
        tests:
          - input: [3]
            says: [3, 2, 1, Go]
            never: 0
          - input: [1]
            says: [1, Go]
            never: 2
        wrong:
          - |
            for count in range(int(input("From? ")), -1, -1):
                print(count)
            print("Go!")
    stuck:
      - symptom: The program prints no numbers.
        ask: Which way does `range` count unless you tell it otherwise?
        fix: Add `-1` as the step.
        code: print(list(range(3, 0)))
        output: "[]"
      - symptom: An `IndentationError`.
        ask: Which lines should be repeated?
        fix: Put four spaces before each line of the body.
        code: |
          for count in range(3):
          print(count)
        error: IndentationError

  - make: Stack the tins
    minutes: 9
    tasks:
      - do: A shop stacks tins with 1 in the top row, 2 in the next, and so on. Ask for the number of rows, and print how many tins are needed.
        hints:
          - Start a total at 0 before the loop.
          - Each trip adds the number of that row.
          - To include the last row, stop at `rows + 1`.
        starter:
          id: tins
          code: |
            rows = int(input("Rows? "))
            tins = 0
            # Your loop goes here.
            print(tins)
          input: [4]
        solution:
          code: |
            rows = int(input("Rows? "))
            tins = 0
            for row in range(1, rows + 1):
                tins = tins + row
            print(tins)
          input: [4]
        tests:
          - input: [4]
            says: 10
          - input: [100]
            says: 5050
        wrong:
          - print(sum(range(int(input("Rows? ")))))
    support: Draw a stack with four rows, and look back at the trace table together.
    extend: Draw the stack as well, printing `"o" * row` on each trip.

  - exit: Before you go
    minutes: 3
    code: |
      word = "ha"
      for turn in range(2):
          word = word + "!"
      print(word)
    ask: What does this program print?
    answer: ha!!
    answer_from: output
    why: The body runs twice, and `print` runs once, after the loop.

snippets:
  indented:
    code: |
      shown = []
      for count in range(3):
          shown.append(count)
          shown.append("Go!")
    facts:
      goes: shown.count("Go!")
  trips:
    code: ranges = [range(1, 5), range(5), range(0, 6), range(10, 15)]
    assert:
      - all(len(numbers) == numbers.stop - numbers.start for numbers in ranges)
      - len(range(0)) == 0
