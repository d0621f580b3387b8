title: Spam or not?
subtitle: From rules to a trained model
minutes: 60
goal: Explain how a model is trained from examples, and judge it fairly.
criteria:
  - I can pick out the features and the label in a table.
  - I can say why a model is tested on new examples.
  - I can tell a false alarm from a miss.
prepare:
  - Install scikit-learn if students will run the decision tree themselves.
  - Hand out mini whiteboards for the quick checks.
vocabulary:
  feature: a measurement that a model is given
  label: the right answer for one example
  fitting: adjusting a model so that it suits the examples
  overfitting: learning the examples so closely that new cases go badly
links:
  - lesson: penguins
    text: "Last lesson: Which penguin is it?"
  - lesson: mangoes
    text: "Next lesson: Accurate for whom?"
credits:
  - Every message in this lesson is invented.
requires:
  - scikit-learn

steps:
  - slide: A model is a function
    minutes: 2
    id: outline
    text: Something goes in, and a guess comes out. Today is about what goes in the middle.
    code: |
      def model(message):
          ...  # something clever happens here
          return guess
    unchecked: It is an outline with the middle left out.
    notes: Ask who has looked in a junk folder. Who decided what went there?

  - slide: Two ways to fill the middle
    minutes: 2
    columns:
      - title: Written by hand
        text: |
          - A person studies the problem.
          - The person writes the rules.
          - To improve it, edit the code.
      - title: Learned from examples
        text: |
          - A person collects examples.
          - A program finds the rules.
          - To improve it, get better data.
    notes: The penguin model belongs on the left. Both kinds end up as a function.

  - slide: A keyword filter
    minutes: 3
    id: keyword_filter
    code: |
      def is_spam(message):
          return "free" in message.lower()

      print(is_spam("FREE phone for you"))  # => True
      print(is_spam("Lunch at one?"))       # => False
    notes: Ask what `lower` is for, and whether anyone would trust this filter.

  - run: Can you fool it?
    minutes: 4
    text: The filter looks only for the letters `free`.
    id: try_the_filter
    uses: [keyword_filter]
    code: 'print(is_spam(input("Message: ")))'
    input:
      - Free tickets
    questions:
      - ask: Write some spam that gets past it.
        answer: For example, "Get a fr3e phone".
        lines: 1
      - ask: Write a friendly message that it blocks.
        answer: For example, "It is freezing outside".
        lines: 1
    notes: Press Run, and type in the best ones. Each trick needs a new rule, and spammers never run out of tricks.

  - check: Rules
    minutes: 1
    ask: Spammers start to misspell their words. What happens to the keyword filter?
    options:
      - It picks up the new spellings by itself
      - It misses them until someone edits it
      - It stops with an error
    answer: It misses them until someone edits it
    why: A hand-written rule changes only when a person changes it.

  - slide: Supervised learning
    minutes: 3
    flow:
      - title: Collect
        text: real messages
      - title: Label
        text: each as spam or not
      - title: Train
        text: on most of them
      - title: Test
        text: on the rest
      - title: Use
        text: on new messages
    notes: It is called supervised because people supply the right answers. Pressing "report spam" adds a label.

  - slide: Features and labels
    minutes: 3
    text: |
      A model is given **features**, and learns to guess the **label**.

      | Message | Links | Words in capitals | Label |
      | --- | --- | --- | --- |
      | WIN CASH NOW (link) (link) | 2 | 3 | spam |
      | Homework is here (link) | 1 | 0 | not spam |
      | HAPPY BIRTHDAY | 0 | 2 | not spam |
    notes: Ask for other features that could be counted, such as exclamation marks or the hour of sending.

  - check: Labels
    minutes: 1
    ask: A model guesses whether it will rain tomorrow. Which of these is the label?
    options:
      - Today's temperature
      - Today's wind speed
      - Whether it rained the next day
    answer: Whether it rained the next day
    why: The label is what we want to guess. The other two are features.

  - slide: A filter that adds up evidence
    minutes: 4
    id: scoring_filter
    code: |
      POINTS = {"free": 2, "win": 2, "prize": 2, "click": 1}

      def is_spam(message):
          points = 0
          for word in message.lower().split():
              points += POINTS.get(word, 0)
          return points >= 3

      print(is_spam(input("Message: ")))
    input:
      - Click to win a prize
    output: |
      Message: Click to win a prize
      True
    assert:
      - not any(is_spam(word) for word in POINTS)
    notes: Type in students' messages. No single word is enough now, but a person still chose all the points.

  - slide: Let a program find the rule
    minutes: 4
    id: tree
    code: |
      from sklearn.tree import DecisionTreeClassifier

      # Each row is [links, words in capitals].
      features = [[2, 3], [3, 0], [4, 1],
                  [1, 0], [0, 2], [0, 0]]
      labels = ["spam"] * 3 + ["not spam"] * 3

      tree = DecisionTreeClassifier(random_state=0)
      tree.fit(features, labels)
      print(tree.predict([[5, 2]])[0])
    highlight: 9
    output: spam
    facts:
      examples: len(features)
      threshold: float(tree.tree_.threshold[0])
    notes: Ask the class to find the `if`. There is none. A real filter needs far more than {{ examples }} examples.

  - slide: What did `fit` do?
    minutes: 3
    text: It tried thresholds on each feature, and kept the one that split the labels best.
    uses: [tree]
    code: |
      from sklearn.tree import export_text

      names = ["links", "capitals"]
      print(export_text(tree, feature_names=names))
    output: |
      |--- links <= 1.50
      |   |--- class: not spam
      |--- links >  1.50
      |   |--- class: spam
    assert:
      - all(tree.predict(features) == labels)
    notes: It is an `if` rule like the penguins', but nobody typed {{ threshold }}. It ignores capitals, because links alone sort these examples.

  - check: Fitting
    minutes: 1
    ask: You fit the same program to different examples. What can change?
    options:
      - The rule that it finds
      - The Python that you wrote
      - Nothing at all
    answer: The rule that it finds
    why: The rule comes from the data, so other data can give another rule.

  - slide: Three ways to mark a filter
    minutes: 3
    cards:
      - title: Accuracy
        text: Of all the messages, what share did it get right?
      - title: Precision
        text: Of those that it blocked, what share were really spam?
      - title: Recall
        text: Of all the real spam, what share did it block?
    callout: A **false alarm** lowers precision. A **miss** lowers recall.

  - slide: Overfitting
    minutes: 3
    text: This model has memorised its examples. It is perfect on them, and lost on anything new.
    code: |
      seen = {"win a prize": True, "see you soon": False}

      def is_spam(message):
          return seen.get(message, False)

      print(is_spam("win a prize"))      # => True
      print(is_spam("win a big prize"))  # => False
    assert:
      - all(is_spam(message) == label for message, label in seen.items())
    notes: Compare it with learning last year's exam answers by heart.

  - check: Testing
    minutes: 1
    ask: A model gets every training example right. What do you know about how it will do on new messages?
    options:
      - It will get them all right
      - It will get them all wrong
      - It must have overfitted
      - Very little, until it is tested on some
    answer: Very little, until it is tested on some
    why: A good model and one that has only memorised can both get full marks in training.

  - slide: Test the filter that adds up evidence
    minutes: 4
    id: evaluation
    uses: [scoring_filter]
    code: |
      tests = {
          "Click for a free prize": True,
          "Win a free holiday": True,
          "Are you free on Friday?": False,
          "Did you win the art prize today?": False,
          "Bring your PE kit": False,
      }
      for message, label in tests.items():
          if is_spam(message) != label:
              print("Wrong:", message)
    output: "Wrong: Did you win the art prize today?"
    facts:
      tested: len(tests)
      tested_right: sum(is_spam(m) == tests[m] for m in tests)
      blocked: sum(is_spam(m) for m in tests)
      caught: sum(is_spam(m) and tests[m] for m in tests)
      real_spam: sum(tests.values())
    assert:
      - '[m for m in tests if is_spam(m) and not tests[m]] == ["Did you win the art prize today?"]'
      - not is_spam("win") and not is_spam("prize") and is_spam("win prize")
    notes: |
      The art prize message is a false alarm: "win" and "prize" together are enough to block it.

      Work these out together. Accuracy is {{ tested_right }} out of {{ tested }},
      precision is {{ caught }} out of {{ blocked }}, and recall is {{ caught }} out of {{ real_spam }}.

  - slide: What does a mistake cost?
    minutes: 3
    cards:
      - title: Email
        text: |
          A false alarm hides a job offer.

          A miss lets in a scam.
      - title: Medicine
        text: |
          A false alarm means more tests.

          A miss delays treatment.
      - title: Banking
        text: |
          A false alarm freezes your card.

          A miss pays a thief.
      - title: Driving
        text: |
          A false alarm brakes for a shadow.

          A miss causes a crash.
    notes: For each field, vote on which mistake is worse. People make that choice, not the model.

  - check: Costs
    minutes: 1
    ask: A smoke alarm must never sleep through a real fire. Which measure matters most?
    options:
      - Precision
      - Recall
      - Accuracy
    answer: Recall
    why: It counts the share of real fires that are caught. Burnt toast is a price worth paying.

  - modify: Build a better filter in pairs
    minutes: 10
    tasks:
      - do: One of you changes the words and points. The other writes test messages in secret. Test the filter, count false alarms and misses, then swap.
        hints:
          - Which words appear in scams, but seldom in messages from friends?
          - Points can be negative.
        starter:
          id: our_filter
          code: |
            POINTS = {"free": 2, "win": 2, "prize": 2, "click": 1}

            def is_spam(message):
                words = message.lower().split()
                return sum(POINTS.get(w, 0) for w in words) >= 3
        solution:
          code: |
            POINTS = {"free": 2, "win": 2, "prize": 2, "click": 1,
                      "urgent": 2, "password": 2, "art": -2}

            def is_spam(message):
                words = message.lower().split()
                return sum(POINTS.get(w, 0) for w in words) >= 3
        tests:
          - call: is_spam("Win a free holiday")
            value: True
          - call: is_spam("Did you win the art prize today?")
            value: False
          - call: is_spam("Urgent please send your password")
            value: True
    notes: Keeping the tests secret is the point. A filter tuned to its own tests has overfitted.
    support: Agree on a list of suspicious words as a class first.
    extend: Make the filter ignore punctuation, so that "prize!" counts as "prize".

  - slide: Looking ahead
    only: slides
    minutes: 1
    text: A model knows only the examples that it was given.
    callout:
      title: Next lesson
      text: What happens to those who were left out of the examples?

  - exit: Think it over
    minutes: 2
    ask: Name an app that makes guesses about you. What might its features and its label be?
    answer: For example, a music app. Features are the songs you played and the time of day; the label is whether you skipped the next song.
    lines: 3

  - slide: Today in three sentences
    minutes: 1
    text: |
      - A model is a function, written by hand or fitted to examples.
      - Judge it on examples that it has never seen.
      - Ask which mistakes it makes, and what they cost.

snippets:
  fooling:
    uses: [keyword_filter]
    code: tricks = ["Get a fr3e phone", "It is freezing outside"]
    assert:
      - "[is_spam(message) for message in tricks] == [False, True]"
  counting:
    code: messages = ["WIN CASH NOW (link) (link)", "Homework is here (link)", "HAPPY BIRTHDAY"]
    assert:
      - '[m.count("(link)") for m in messages] == [2, 1, 0]'
      - "[sum(word.isupper() for word in m.split()) for m in messages] == [3, 0, 2]"
