"""As much of tkinter as `turtle.py` needs, with a canvas that keeps its items and shows nothing."""

from __future__ import annotations

import math
import sys

from lessonkit.portable.colours import colour_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

SCREEN_SIZE = 1920, 1080
LINE_HEIGHT = 1.15
_FONT_STYLES = ("normal", "bold", "roman", "italic", "underline", "overstrike")
_NARROW_LETTERS, _WIDE_LETTERS = "fijlrtI.,:;!|'()[]/- ", "mwMW@%"


class TclError(Exception):
    __module__ = "_tkinter"


class Display:
    """Stands for the desktop. It keeps a clock of its own, so waiting takes no time."""

    def __init__(self) -> None:
        self.canvas: Canvas | None = None
        """The last that was opened."""
        self.window_size = (1, 1)
        self.listens = False
        """The program has asked to hear of keys or clicks."""
        self.milliseconds = 0.0
        self.timers: list[tuple[float, Callable[[], object]]] = []

    def refresh(self) -> None:
        """Is called whenever Tk would paint the window."""

    def wait(self, milliseconds: float) -> None:
        self.milliseconds += milliseconds

    def main_loop(self) -> None:
        """Is called where Tk would wait for the window to be closed."""


def _do_nothing(*_: Any, **__: Any) -> None:
    pass


class Widget:
    display: Display

    def __init__(self, master: Widget | None = None, **options: Any) -> None:
        if master:
            self.display = master.display
        self.master, self.tk, self._options = master, self, options

    call = columnconfigure = rowconfigure = focus_force = grid = grid_forget = pack = set = _do_nothing
    attributes = resizable = title = wm_protocol = unbind = _do_nothing

    def configure(self, **options: Any) -> None:
        stated = {name: value for name, value in options.items() if value is not None}
        if "bg" in stated:
            _checked_colour(stated["bg"])
        self._options.update(stated)

    config = configure

    def cget(self, name: str) -> Any:
        return self._options[name]

    def bind(self, event: str, *_: Any) -> None:
        self.display.listens |= event.startswith(("<Key", "<Button"))

    def update(self) -> None:
        self.display.refresh()

    def after(self, milliseconds: float, function: Callable[[], object] | None = None) -> None:
        if function is None:
            self.display.wait(milliseconds)
        else:
            self.display.timers.append((self.display.milliseconds + max(1, milliseconds), function))

    def after_idle(self, function: Callable[[], object]) -> None:
        self.after(0, function)

    def mainloop(self) -> None:
        self.display.main_loop()

    def destroy(self) -> None:
        self.display.timers.clear()

    def geometry(self, geometry: str) -> None:
        width, _, rest = geometry.partition("x")
        self.display.window_size = int(width), int(rest.replace("-", "+").partition("+")[0])

    def winfo_toplevel(self) -> Widget:
        return self.master.winfo_toplevel() if self.master else self

    def winfo_width(self) -> int:
        return self.display.window_size[0]

    def winfo_height(self) -> int:
        return self.display.window_size[1]

    def winfo_screenwidth(self) -> int:
        return SCREEN_SIZE[0]

    def winfo_screenheight(self) -> int:
        return SCREEN_SIZE[1]

    def winfo_rgb(self, colour: str) -> tuple[int, ...]:
        return tuple(257 * part for part in bytes.fromhex(_checked_colour(colour)[1:]))


class CanvasItem:
    __slots__ = ("kind", "options", "points")

    def __init__(self, kind: str, points: list[float], options: dict[str, Any]) -> None:
        self.kind, self.points, self.options = kind, points, options


class Canvas(Widget):
    """As in Tk, an item that has been deleted can still be named, to no effect."""

    def __init__(self, master: Widget, **options: Any) -> None:
        super().__init__(master, **options)
        self.items: dict[int, CanvasItem] = {}
        """From the bottom up."""
        self._last = 0
        self.display.canvas = self

    tag_unbind = xview = yview = xview_moveto = yview_moveto = _do_nothing

    def _create(self, kind: str, points: tuple[Any, ...], options: dict[str, Any]) -> int:
        self._last += 1
        self.items[self._last] = CanvasItem(kind, _flat(points), {})
        self.itemconfigure(self._last, **options)
        return self._last

    def create_line(self, *points: Any, **options: Any) -> int:
        return self._create("line", points, {"fill": "black", **options})

    def create_polygon(self, *points: Any, **options: Any) -> int:
        return self._create("polygon", points, {"fill": "black", **options})

    def create_text(self, *points: Any, font: Any = "Arial", **options: Any) -> int:
        return self._create("text", points, {"fill": "black", "font": _read_font(font), **options})

    def create_image(self, *points: Any, **options: Any) -> int:
        return self._create("image", points, options)

    def coords(self, number: int, *points: Any) -> list[float]:
        if number not in self.items:
            return []
        if points:
            self.items[number].points = _flat(points)
        return self.items[number].points

    def itemconfigure(self, number: int, **options: Any) -> None:
        if number not in self.items:
            return
        for name in ("fill", "outline"):
            if options.get(name):
                options[name] = _checked_colour(options[name])
        if "width" in options:
            options["width"] = checked_width(options["width"])
        self.items[number].options.update(options)

    itemconfig = itemconfigure

    def delete(self, number: int | str) -> None:
        if isinstance(number, int):
            self.items.pop(number, None)
        elif number == "all":
            self.items.clear()

    def tag_raise(self, number: int) -> None:
        if number in self.items:
            self.items[number] = self.items.pop(number)

    def tag_lower(self, number: int) -> None:
        if number in self.items:
            self.items = {number: self.items[number], **self.items}

    def tag_bind(self, _: int, event: str, *__: Any) -> None:
        self.bind(event)

    def find_all(self) -> tuple[int, ...]:
        return tuple(self.items)

    def type(self, number: int) -> str | None:
        return self.items[number].kind if number in self.items else None

    def bbox(self, number: int) -> tuple[int, ...]:
        return tuple(map(round, text_box(self.items[number])))


class PhotoImage:
    def __init__(self, file: str | None = None, **_: Any) -> None:
        self.data, self.mime, self.size = b"", "", (0, 0)
        if file is None:
            return
        try:
            with open(file, "rb") as opened:
                self.data = data = opened.read()
        except OSError as error:
            raise TclError(f'couldn\'t open "{file}": {str(error.strerror).lower()}') from None
        if data.startswith(b"GIF8"):
            self.mime = "image/gif"
            self.size = int.from_bytes(data[6:8], "little"), int.from_bytes(data[8:10], "little")
        elif data.startswith(b"\x89PNG"):
            self.mime = "image/png"
            self.size = int.from_bytes(data[16:20], "big"), int.from_bytes(data[20:24], "big")
        else:
            raise TclError(f'couldn\'t recognize data in image file "{file}"')

    blank = _do_nothing


def _flat(points: tuple[Any, ...]) -> list[float]:
    return list(map(float, points[0] if len(points) == 1 else points))


def _checked_colour(colour: object) -> str:
    code = colour_code(str(colour))
    if code is None:
        raise TclError(f'unknown color name "{colour}"')
    return code


def checked_width(width: Any) -> float:
    try:
        if 0 <= float(width) < math.inf:
            return max(1.0, float(width))
    except (TypeError, ValueError):
        pass
    raise TclError(f'bad screen distance "{width}"')


def _read_font(font: Any) -> tuple[str, float, str]:
    """Gives the kind of typeface, the size in pixels, and the styles."""
    family, *rest = (font.split() if isinstance(font, str) else font) or [""]
    size = str(rest[0]) if rest else "0"
    if not size.removeprefix("-").isdecimal():
        raise TclError(f'expected integer but got "{size}"')
    styles = " ".join(map(str, rest[1:])).split()
    for style in styles:
        if style not in _FONT_STYLES:
            raise TclError(f'unknown font style "{style}"')
    family, kind = str(family).lower(), "sans"
    if any(word in family for word in ("courier", "consol", "mono", "menlo", "fixed")):
        kind = "mono"
    elif "sans" not in family and any(word in family for word in ("times", "georgia", "serif", "garamond")):
        kind = "serif"
    # A negative size is in pixels, and any other in points.
    return kind, -int(size) if int(size) < 0 else (int(size) or 12) * 96 / 72, " ".join(styles)


def text_box(item: CanvasItem) -> tuple[float, float, float, float]:
    """Estimates where a text lies. The true width depends on each computer's fonts."""
    kind, size, styles = item.options["font"]
    lines = str(item.options.get("text", "")).split("\n")
    width = size * max(sum(_letter_width(letter, kind) for letter in line) for line in lines)
    if "bold" in styles and kind != "mono":
        width *= 1.07
    x, y = item.points
    left = x - width * {"sw": 0, "se": 1}.get(item.options.get("anchor", ""), 0.5)
    return left, y - size * LINE_HEIGHT * len(lines), left + width, y


def _letter_width(letter: str, kind: str) -> float:
    if letter >= "\u2e80":  # Chinese, Japanese, Korean and emoji.
        return 1.1
    if kind == "mono":
        return 0.6
    if letter in _NARROW_LETTERS or letter in _WIDE_LETTERS:
        return 0.28 if letter in _NARROW_LETTERS else 0.85
    return 0.69 if letter.isupper() else 0.55


def _ask_string(title: str, prompt: str, **_: Any) -> str:
    return input(f"{str(prompt).rstrip()} ")


def _ask_float(title: str, prompt: str, **options: Any) -> float:
    """Asks until the reply will do, as Tk's dialog does."""
    least, most, offered = (options.get(name) for name in ("minvalue", "maxvalue", "initialvalue"))
    while True:
        try:
            number = float(_ask_string(title, prompt) or str(offered))
        except ValueError:
            continue
        if (least is None or number >= least) and (most is None or number <= most):
            return number


def tkinter_for(display: Display) -> Any:
    """Makes the module that `turtle.py` takes for tkinter."""
    dialogs, tkinter = type(sys)("tkinter.simpledialog"), type(sys)("tkinter")
    vars(dialogs).update(askstring=_ask_string, askfloat=_ask_float)
    vars(tkinter).update(
        Tk=type("Tk", (Widget,), {"display": display}),
        Frame=Widget,
        Scrollbar=Widget,
        Canvas=Canvas,
        PhotoImage=PhotoImage,
        TclError=TclError,
        simpledialog=dialogs,
        ROUND="round",
        SUNKEN="sunken",
        HORIZONTAL="horizontal",
    )
    return tkinter
