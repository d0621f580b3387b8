title: Dice

steps:
  - slide: Dice
    text: |
      This page shows how a program can roll dice, and why
      Python never rolls the same way twice.

  - slide: Rolling
    text: 'First fetch the module:'
    id: rolling
    code: |
      import random

  - slide: Rolling
    text: 'Then roll a die with very many sides:'
    uses:
      - rolling
    code: |
      print(random.randint(1, 1000000))
    callout: Your number will differ.
    notes: |
      ```text
      4711
      ```

  - slide: Adding up
    id: adding_up
    code: |
      rolls = [3, 5, 6]
      print(sum(rolls))
    output: 14

  - make: Exercise
    tasks:
      - do: Work out the mean of the rolls.
        solution:
          uses:
            - adding_up
          code: |
            print(round(sum(rolls) / len(rolls), 1))

  - check: Check your understanding
    questions:
      - ask: Which call can give a six?
        options:
          - '`randint(1, 5)`'
          - '`randint(1, 6)`'
        answer: '`randint(1, 6)`'
      - ask: Name the module that we used.
        answer: It is called random.
