"""Runs turtle programs in real windows: `python real_tk.py JOB.json`, with a display.

For each program it prints what the canvas holds, and then waits for a line, so that the window can be seen.
"""

import json
import sys
import tkinter


def code_of(widget, colour):
    try:
        return "#" + "".join(f"{part >> 8:02x}" for part in widget.winfo_rgb(colour))
    except tkinter.TclError:
        return ""


def shown(canvas, item):
    kind = canvas.type(item)
    if kind == "image":
        return None
    fill = code_of(canvas, canvas.itemcget(item, "fill"))
    if kind == "text":
        return [kind, list(canvas.bbox(item)), fill, canvas.itemcget(item, "text")]
    width = float(canvas.itemcget(item, "width"))
    if kind == "line":
        return fill and [kind, canvas.coords(item), fill, width, ""]
    outline = code_of(canvas, canvas.itemcget(item, "outline"))
    return (fill or outline) and ["shape", canvas.coords(item), outline, width, fill]


def draw(program):
    sys.modules.pop("turtle", None)
    import turtle

    def run_the_timers(screen):
        while screen.cv.tk.call("after", "info"):
            screen.cv.update()

    turtle._CFG["delay"] = 0
    turtle.TurtleScreenBase.mainloop = run_the_timers
    exec(program, {"__name__": "__main__"})
    screen = turtle.Screen()
    canvas = screen.getcanvas()._canvas
    canvas.update()
    cursors = [pen.turtle._item for pen in screen.turtles()]
    cursors = {item for each in cursors for item in (each if isinstance(each, list) else [each])}
    return screen, {
        "background": code_of(canvas, canvas["bg"]),
        "marks": list(filter(None, (shown(canvas, it) for it in canvas.find_all() if it not in cursors))),
        "turtles": list(filter(None, (shown(canvas, it) for it in sorted(cursors)))),
        "origin": [canvas.winfo_rootx() - canvas.canvasx(0), canvas.winfo_rooty() - canvas.canvasy(0)],
    }


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as file:
        job = json.load(file)
    root = tkinter.Tk()
    print(json.dumps([code_of(root, name) for name in job["colours"]]), flush=True)
    root.destroy()
    for program in job["programs"]:
        screen, drawn = draw(program)
        screen.getcanvas().winfo_pointerxy()  # A reply from the server shows that it has painted.
        print(json.dumps(drawn), flush=True)
        input()
        screen.bye()
