title: Which penguin is it?
subtitle: A model made of if rules
minutes: 47
goal: Build a model from `if` rules, and measure how often it is right.
criteria:
  - I can predict what a chain of rules will return.
  - I can work out a model's accuracy and say what it means.
  - I can change a model and test whether it got better.
prepare:
  - Copy the `code` folder to each computer. The programs need `penguins.csv` beside them.
  - The plot needs matplotlib, but students do not have to run it.
  - Print one handout for each student, and seat the class in pairs.
  - Students should already have met `if`, `for` and functions.
vocabulary:
  model: something that turns measurements into a guess
  threshold: the number at which a rule changes its mind
credits:
  - "Palmer Penguins data: Gorman, Williams and Fraser (2014), Palmer Station LTER. Licence: CC0."
requires:
  - matplotlib
files:
  - penguins.csv

steps:
  - slide: Could a program tell them apart?
    only: slides
    minutes: 2
    text: |
      Scientists in Antarctica measured **{{ birds }} penguins** of three species.
      You get a bird's bill length and flipper length, but no photograph.
    image: penguins_species.svg
    alt: >-
      An Adelie, a Chinstrap and a Gentoo penguin. The Adelie has the shortest bill, and the Gentoo is the largest.
      On the Gentoo, the bill is measured from base to tip, and the flipper from shoulder to tip.
    notes: |
      Ask how students would tell a cat from a dog with nothing but a tape measure.
      Write one suggestion on the board as a rule that starts with "if".

  - predict: Three mystery birds
    minutes: 4
    id: rules
    code: |
      def guess(bill, flipper):
          if flipper > 206:
              return "Gentoo"
          if bill > 44:
              return "Chinstrap"
          return "Adelie"

      print(guess(39.1, 181))
      print(guess(50.0, 196))
      print(guess(46.1, 211))
    output: |
      Adelie
      Chinstrap
      Gentoo
    assert:
      - guess(44, 206) == "Adelie"
      - guess(44.1, 206) == "Chinstrap"
      - guess(44, 206.1) == "Gentoo"
    ask: Lengths are in millimetres. What does the **second** `print` show?
    options:
      - Adelie
      - Chinstrap
      - Gentoo
    answer: Chinstrap
    answer_from: line 2
    why: A flipper of 196 is not over 206, so the first rule is skipped. A bill of 50.0 is over 44.
    notes: |
      No computers yet. Give pairs a minute, then take a vote before you move on.
      Ask about the third bird too: its bill is long, but `return` has already left the function.
    support: Have students follow the lines with a finger and say "true" or "false" at each `if`.

  - slide: The rules as a picture
    only: slides
    minutes: 2
    id: thresholds
    uses: [plotting]
    code: plot(bill=44, flipper=206)
    alt: >-
      Bill length against flipper length for every bird. Nearly all Gentoos lie right of a line at flipper 206.
      To its left, a line at bill 44 has most Chinstraps above it and most Adelies below.
    notes: |
      Each mark is one bird. Have a student point at the three regions, and then at a bird in the wrong one.
      Before you move on, ask how many of the {{ birds }} birds the two rules get right.

  - run: Score every bird
    minutes: 6
    id: score
    code: |
      import csv

      def guess(bill, flipper):
          if flipper > 206:
              return "Gentoo"
          if bill > 44:
              return "Chinstrap"
          return "Adelie"

      with open("penguins.csv") as file:
          birds = list(csv.DictReader(file))
      right = 0
      for bird in birds:
          bill = float(bird["bill_length_mm"])
          flipper = float(bird["flipper_length_mm"])
          if guess(bill, flipper) == bird["species"]:
              right += 1
      print(right, "of", len(birds))
    output: 324 of 342
    facts:
      birds: len(birds)
      right: right
      wrong: len(birds) - right
      percent: round(100 * right / len(birds))
    highlight: 16-17
    ask: Work out the **accuracy** as a percentage. What does it measure?
    answer: "{{ right }} ÷ {{ birds }} is about {{ percent }}%: the share of birds whose guess matches their real species."
    hints:
      - Look at what must be true for `right` to go up.
    lines: 2
    notes: The model never sees the species. Only the marking, in the highlighted lines, uses it.

  - run: Move a threshold
    minutes: 2
    text: Run `score.py`. Then change `206` to `200` and run it again.
    ask: What is the new score? Is the model better or worse?
    answer: "{{ right_at_200 }} of {{ birds }}: worse."
    why: More of the other two species now pass the flipper rule and are called Gentoo.
    lines: 1
    notes: Make sure that everyone puts 206 back before going on.

  - investigate: Where did 206 come from?
    minutes: 2
    ask: Who or what chose the thresholds in `guess`?
    options:
      - Python, while it read the file
      - The loop, by trying many numbers
      - A person who looked at the data
    answer: A person who looked at the data
    why: They were typed in and never change. When a program finds such numbers from data, that is **machine learning**.
    notes: Many students think that the program learns as it loops. Ask them to point at the line that changes a threshold.

  - investigate: Hunt the bug
    minutes: 4
    code: |
      import csv

      with open("penguins.csv") as file:
          first = next(csv.DictReader(file))
      length = first["flipper_length_mm"]
      if length > 206:
          print("Long flipper")
      else:
          print("Short flipper")
    error: "TypeError: '>' not supported between instances of 'str' and 'int'"
    ask: Python stops at the comparison. Which **earlier** line gives a variable text where one number is needed? Mend it.
    bug:
      line: 5
      fix: length = float(first["flipper_length_mm"])
      output: Short flipper
    why: Everything read from a CSV file is text, even when it looks like a number.
    notes: A traceback says where Python noticed the trouble. The cause is often further up.

  - modify: Study the mistakes
    minutes: 15
    tasks:
      - do: In `score.py`, print the real species and the guess for each bird that the model gets **wrong**. Which species is missed most?
        hints:
          - Find the `if` that spots a right guess.
          - Give it an `else`.
          - In the `else`, print `bird["species"]` and the guess.
        solution:
          id: mistakes
          code: |
            import csv

            def guess(bill, flipper):
                if flipper > 206:
                    return "Gentoo"
                if bill > 44:
                    return "Chinstrap"
                return "Adelie"

            with open("penguins.csv") as file:
                birds = list(csv.DictReader(file))
            right = 0
            for bird in birds:
                bill = float(bird["bill_length_mm"])
                flipper = float(bird["flipper_length_mm"])
                if guess(bill, flipper) == bird["species"]:
                    right += 1
                else:
                    print(bird["species"], guess(bill, flipper))
            print(right, "of", len(birds))
          highlight: 18-19
          output: |
            Adelie Chinstrap
            ...
            Chinstrap Gentoo
            ...
            324 of 342
      - do: Tune the two thresholds. Write down each pair that you try, and its score. Can you beat {{ right }}?
        lines: 2
        hints:
          - Change one number at a time.
          - Take small steps, such as 1 mm.
        solution:
          id: tuned
          code: |
            import csv

            def guess(bill, flipper):
                if flipper > 206:
                    return "Gentoo"
                if bill > 45:
                    return "Chinstrap"
                return "Adelie"

            with open("penguins.csv") as file:
                birds = list(csv.DictReader(file))
            right = 0
            for bird in birds:
                bill = float(bird["bill_length_mm"])
                flipper = float(bird["flipper_length_mm"])
                if guess(bill, flipper) == bird["species"]:
                    right += 1
            print(right, "of", len(birds))
          highlight: 6
          output: 325 of 342
    notes: |
      Chinstraps are missed most: they are {{ missed_chinstraps }} of the {{ wrong }} mistakes.
      Only {{ long_billed_adelies }} are Adelies with long bills, which is what most people expect.

      No pair of thresholds scores more than {{ best }}, which still rounds to {{ percent }}%.
      Let pairs discover that ceiling: it is the reason for the next task.
    support: Give the `else` line, and let students write only the `print`.
    extend: |
      Count the birds in a **confusion matrix**, with real species in rows and guesses in columns.

      | | Adelie | Chinstrap | Gentoo |
      | --- | --- | --- | --- |
      | Adelie | 145 | 4 | 2 |
      | Chinstrap | 6 | 57 | 5 |
      | Gentoo | 0 | 1 | 122 |
    stuck:
      - symptom: A `TypeError` that mentions `str` and `int`.
        ask: What type is a value that has just come from the file?
        fix: Put `float(...)` round the measurement.
        uses: [score]
        code: guess(bird["bill_length_mm"], bird["flipper_length_mm"])
        error: TypeError
      - symptom: A `KeyError`.
        ask: How is that column spelt in the first line of the file?
        fix: Copy the name exactly, with its small letters and underscores.
        uses: [score]
        code: print(bird["Species"])
        error: "KeyError: 'Species'"
      - symptom: An accuracy of over 100%.
        ask: What is in `right` when your second loop starts?
        fix: Set `right` back to 0 before counting again.
        uses: [score]
        code: |
          for bird in birds:
              bill = float(bird["bill_length_mm"])
              flipper = float(bird["flipper_length_mm"])
              if guess(bill, flipper) == bird["species"]:
                  right += 1
        assert:
          - right / len(birds) > 1

  - make: Use a third measurement
    minutes: 7
    tasks:
      - do: Write rules that also use `depth`, the bill's height from top to bottom. The test passes when they beat {{ right }}.
        hints:
          - Open `penguins.csv`. Which species has the shallowest bills?
          - Join two conditions with `and`.
        starter:
          id: depth
          uses: [marking]
          code: |
            def guess(bill, flipper, depth):
                # Your rules go here.
                return "Adelie"

            print(score(guess), "right")
        solution:
          uses: [marking]
          code: |
            def guess(bill, flipper, depth):
                if flipper > 206 and depth < 17.5:
                    return "Gentoo"
                if bill > 44:
                    return "Chinstrap"
                return "Adelie"

            print(score(guess), "right")
          output: 330 right
          facts:
            right_with_depth: score(guess)
        tests:
          - call: score(guess) > 324
            value: True
    notes: |
      Asking a Gentoo for a bill depth under 17.5 mm as well reaches {{ right_with_depth }}.
      Pairs who do not get there should report their best score. Then ask whether it is fair to mark rules on the birds that were used to choose them.

  - slide: Next, let the data choose
    only: slides
    minutes: 1
    flow:
      - title: Measure
        text: a new bird
      - title: Find
        text: the most similar bird in the table
      - title: Copy
        text: that bird's species
    callout:
      title: Nearest neighbour
      text: A model with no thresholds for anyone to choose.

  - exit: Before you go
    minutes: 2
    ask: A friend says, "The model got nearly every bird right, so it will be right about the next penguin." What would you reply?
    answer: Not for certain. It was wrong about {{ wrong }} of these {{ birds }} birds, and it has not been tested on new ones.
    lines: 3
    notes: Look for "about {{ percent }} in every 100", and for the idea that new birds may differ.

snippets:
  marking:
    code: |
      import csv

      def score(guess):
          """Count the birds that `guess` gets right."""
          right = 0
          with open("penguins.csv") as file:
              for bird in csv.DictReader(file):
                  bill = float(bird["bill_length_mm"])
                  flipper = float(bird["flipper_length_mm"])
                  depth = float(bird["bill_depth_mm"])
                  if guess(bill, flipper, depth) == bird["species"]:
                      right += 1
          return right

  # Shape carries the species as well as colour, so that the plot survives the photocopier.
  plotting:
    code: |
      import csv

      import matplotlib.pyplot as plt

      def plot(bill, flipper):
          """Draw every bird, and a line at each threshold."""
          with open("penguins.csv") as file:
              birds = list(csv.DictReader(file))
          plt.rcParams["font.size"] = 19
          figure, axes = plt.subplots(figsize=(11.6, 4.7), layout="constrained")
          looks = [("Adelie", "o", "#d55e00"), ("Chinstrap", "^", "#7b3fbf"), ("Gentoo", "s", "#00796b")]
          for species, shape, colour in looks:
              group = [bird for bird in birds if bird["species"] == species]
              flippers = [float(bird["flipper_length_mm"]) for bird in group]
              bills = [float(bird["bill_length_mm"]) for bird in group]
              axes.scatter(flippers, bills, 85, colour, marker=shape, edgecolor="white", label=species)
          axes.axvline(flipper, color="black", linewidth=2.5)
          axes.hlines(bill, 166, flipper, color="black", linewidth=2.5)
          axes.text(flipper + 0.6, 32, f"flipper > {flipper}")
          axes.text(166.5, bill + 0.6, f"bill > {bill}")
          axes.set(xlabel="Flipper length (mm)", ylabel="Bill length (mm)", xlim=(166, 233))
          axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, markerscale=2, handletextpad=0)
          plt.show()

  # The proof of what the notes say about mistakes and tuning.
  evidence:
    uses: [score]
    code: |
      from bisect import bisect
      from collections import Counter

      kinds = ["Adelie", "Chinstrap", "Gentoo"]
      rows = [(b["species"], float(b["bill_length_mm"]), float(b["flipper_length_mm"])) for b in birds]
      counts = Counter((kind, guess(bill, flipper)) for kind, bill, flipper in rows)
      matrix = [[counts[real, said] for said in kinds] for real in kinds]
      missed = Counter(kind for kind, bill, flipper in rows if guess(bill, flipper) != kind)

      def scores(flipper_limit, bill_limits):
          gentoos = sum(kind == "Gentoo" for kind, _, flipper in rows if flipper > flipper_limit)
          adelies, chinstraps = (
              sorted(bill for kind, bill, flipper in rows if kind == wanted and flipper <= flipper_limit)
              for wanted in kinds[:2]
          )
          return [gentoos + bisect(adelies, x) + len(chinstraps) - bisect(chinstraps, x) for x in bill_limits]

      # A score can change only where a threshold passes a measurement.
      bills = {0} | {bill for _, bill, _ in rows}
      flippers = {0} | {flipper for _, _, flipper in rows}
      best = max(max(scores(limit, bills)) for limit in flippers)
      depths = {kind: [float(b["bill_depth_mm"]) for b in birds if b["species"] == kind] for kind in kinds}
      shallowest = min(kinds, key=lambda kind: sum(depths[kind]) / len(depths[kind]))
    facts:
      right_at_200: scores(200, [44])[0]
      best: best
      missed_chinstraps: missed["Chinstrap"]
      long_billed_adelies: counts["Adelie", "Chinstrap"]
    assert:
      - scores(206, [44]) == [right]
      - scores(200, [44])[0] < right
      - any(200 < flipper <= 206 for kind, _, flipper in rows if kind != "Gentoo")
      - matrix == [[145, 4, 2], [6, 57, 5], [0, 1, 122]]
      - missed.most_common(1)[0][0] == "Chinstrap"
      - round(100 * best / len(birds)) == round(100 * right / len(birds))
      - shallowest == "Gentoo"
