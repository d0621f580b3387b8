"""Works a deck and a workbench as a person would."""

import re

from playwright.sync_api import expect

from lessonkit.document.inline import plain


def button(root, name):
    return root.get_by_role("button", name=name, exact=True)


class Bench:
    def __init__(self, root):
        self.root = root.locator(".live-bench").first
        self.code = self.root.locator(".cm-content")
        self.lines = self.code.locator(".cm-line")
        self.screen = self.root.get_by_role("log")
        self.prompt = self.screen.get_by_role("textbox")

    def reach(self):
        """Scrolls to the editor, which gets CodeMirror when it comes into view."""
        self.root.scroll_into_view_if_needed()
        self.code.wait_for()

    def source(self):
        self.reach()
        return "\n".join(self.lines.all_text_contents())

    def expect_source(self, source):
        self.reach()
        expect(self.lines).to_have_text([re.compile(f"^{re.escape(line)}$") for line in source.split("\n")])

    def write(self, source):
        """Replaces the code, as by pasting."""
        self.reach()
        self.code.press("ControlOrMeta+a")
        self.code.press("Delete")
        self.code.page.keyboard.insert_text(source)

    def press(self, name):
        button(self.root, name).click()

    def start(self, source=None):
        if source is not None:
            self.write(source)
        self.press("Run")

    def ended(self, state="finished"):
        """Returns the output."""
        expect(self.root).not_to_have_attribute("data-state", "running")
        text = self.screen.text_content().strip()
        assert self.root.get_attribute("data-state") == state, text
        return text

    def run(self, source=None, state="finished"):
        self.start(source)
        return self.ended(state)

    def answer(self, line):
        self.prompt.fill(line)
        self.prompt.press("Enter")


class Deck:
    def __init__(self, page, site, name, audience="teacher", address=None):
        self.page, self.slides = page, site.view(name, audience).slides
        self.bench = Bench(page)
        self.panel = page.get_by_role("dialog")
        self.brief = self.panel.locator(".live-brief")
        self.slide = page.locator("svg.bespoke-marp-active section")
        self._site, self._edition = site, (name, audience)
        if address is not False:
            page.goto(address or site.path(name, audience).as_uri())

    def _in(self, window):
        return Deck(window, self._site, *self._edition, address=False)

    def open_window(self, action):
        """Returns the deck in the window that the action opens."""
        with self.page.expect_popup() as opened:
            action()
        other = self._in(opened.value)
        other.expect_slide(self.slide.get_attribute("id"))
        return other

    def presenter(self):
        return self.open_window(lambda: self.page.keyboard.press("p"))

    def numbers(self, title, kind="content"):
        return [n for n, it in enumerate(self.slides, 1) if plain(it.title) == title and it.kind == kind]

    def turn_to(self, number):
        # Marp starts to follow the address a moment after the page loads.
        self.page.evaluate("n => new Promise(done => setTimeout(() => done(location.hash = n)))", number)
        self.expect_slide(number)

    def go(self, title, kind="content"):
        """Comes to the slide afresh, and returns its number."""
        self.turn_to(1)
        self.turn_to(number := self.numbers(title, kind)[0])
        return number

    def expect_slide(self, number):
        expect(self.slide).to_have_attribute("id", str(number))
        # The controls load once a step's slide is on show.
        if self.slides[int(number) - 1].section:
            expect(self.page.locator(".live-panel")).to_be_attached()

    def press(self, name):
        button(self.page, name).first.click()

    def run(self, title, state="finished"):
        self.go(title)
        self.page.locator(".live-chip.live-run").first.click()
        return self.bench.ended(state)

    def edit(self, title):
        self.go(title)
        self.press("Edit")
        self.bench.code.wait_for()
        return self.bench
