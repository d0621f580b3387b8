"""Works the study page as a student would."""

from playwright.sync_api import expect

from browser.driving import Bench, button
from lessonkit.document import blocks as b


class Study:
    def __init__(self, page, site, name, file=None):
        self.page = page
        self.blocks = list(site.view(name, "study").edition.walk())
        page.goto((file or site.path(name, "study")).as_uri())

    def question(self, number):
        return self.page.locator(f'[data-question="{number}"]')

    def task(self, number):
        return self.page.locator(f'[data-task="{number}"]')

    def fields(self, number):
        return self.question(number).locator(".fields").locator("input, select, textarea")

    def fill(self, question, values):
        """`values` is in the form of the answer's key."""
        card, fields = self.question(question.number), self.fields(question.number)
        if question.response in ("one", "several"):
            for at, field in enumerate(fields.all()):
                if question.response == "several" or chr(65 + at) in values:
                    field.set_checked(chr(65 + at) in values)
        elif question.response == "order":
            for letter in (letters := card.locator(".order .letter")).all_text_contents():
                card.locator(".order li", has=self.page.get_by_text(letter, exact=True)).get_by_role(
                    "checkbox"
                ).set_checked(letter in values)
            for place, letter in enumerate(values):
                for _ in range(letters.all_text_contents().index(letter) - place):
                    button(card, f"Move up: {letter}").click()
        elif question.response == "line":
            fields.first.select_option(values[0])
            for mend in values[1:]:
                fields.last.fill(mend)
        elif question.response == "cells":
            for field, value in zip(fields.all(), values, strict=False):
                if value != field.input_value():
                    field.fill(value)
        else:
            for field, value in zip(fields.all(), values or ["In my words."], strict=True):
                (field.select_option if question.response == "pairs" else field.fill)(value)

    def check(self, card):
        """Returns the mark, or the words of a verdict that has none."""
        card.locator(".check").click()
        verdict = card.locator(".verdict")
        expect(verdict).not_to_have_text("Checking…")
        return verdict.get_attribute("data-mark") or verdict.text_content()

    def answer(self, number, values=None):
        """Gives the right answer unless told another."""
        question = next(it for it in self.blocks if isinstance(it, b.Question) and it.number == number)
        answer = next((it for it in question.blocks if isinstance(it, b.Answer)), b.Answer(()))
        key = [*answer.key, answer.text[-1].text] if question.response == "line" else answer.key
        self.fill(question, key if values is None else values)
        return self.check(self.question(number))

    def attempt(self, number, source):
        Bench(self.task(number)).write(source)
        return self.check(self.task(number))

    def parts(self, number):
        """Returns the marks of a question's parts, in page order."""
        marked = self.question(number).locator(".fields [data-mark]")
        return [part.get_attribute("data-mark") for part in marked.all()]

    def notes(self, number):
        return self.task(number).get_by_label("Your answer in words")

    def hand_in(self, name, file):
        self.page.get_by_label("Your name").fill(name)
        with self.page.expect_download() as download:
            button(self.page, "Hand in").click()
        download.value.save_as(file)
        return file

    def load(self, file):
        """Returns what the page says."""
        status = self.page.locator("#hand-in").get_by_role("status")
        status.evaluate("it => it.replaceChildren()")
        with self.page.expect_file_chooser() as chooser:
            button(self.page, "Load a file").click()
        chooser.value.set_files(file)
        expect(status).not_to_be_empty()
        return status.text_content()

    def expect_count(self, kind, text):
        expect(self.page.locator(f'[data-counts="{kind}"] strong')).to_have_text(text)
