"""Turtle programs of many kinds. Each starts with `from turtle import *`."""

# ruff: noqa: E501 (a program a line)

PROGRAMS = {
    "square": "for side in range(4): forward(100); left(90)\ndone()",
    "star with a hollow middle": "color('red', 'yellow'); begin_fill()\nfor _ in range(5): forward(200); right(144)\nend_fill()",
    "rings": "pensize(6)\nfor n, c in enumerate(['blue', 'Gold', 'dark green', '#f08']):\n    pu(); goto(n * 55, -45 * (n % 2)); pd(); color(c); circle(48)",
    "arcs": "speed(0); circle(60, 120); circle(-30, 200); circle(40, steps=5); dot(); pu(); fd(50); dot(30, 'tomato3')",
    "moon": "Screen().bgcolor('navy'); t = Turtle(); t.pu(); t.dot(160, 'white'); t.fd(45); t.dot(150, 'navy'); exitonclick()",
    "stamps": "shape('turtle'); pu(); color('black', 'lime'); shapesize(2, 3, 4); tilt(20)\nids = [(fd(70), lt(60), stamp())[2] for _ in range(6)]\nclearstamp(ids[1]); clearstamps(-1); ht()",
    "several turtles": "a, b = Turtle(), Turtle('circle')\na.color('red'); a.width(9); b.width(5); b.lt(90)\nfor _ in range(4): a.fd(70); b.fd(70); a.lt(90); b.rt(90)\nc = b.clone(); c.color('gray50'); c.bk(60); a.clear(); a.bk(40)",
    "a long line": "colormode(255)\nfor n in range(130):\n    if n % 50 == 0: pencolor(n, 255 - n, 0)\n    fd(n); lt(89)",
    "undo": "speed(0)\nfor n in range(50): fd(40 + n); lt(85)\ncolor('red'); fd(20); begin_fill(); circle(20); end_fill(); stamp()\nfor n in range(31): undo()",
    "never updated": "fd(50); tracer(0); lt(90); fd(50); color('red'); lt(90); fd(50)",
    "updated": "tracer(0)\nfor n in range(5): clear(); fd(30); circle(20); update()\nfd(99)",
    "world": "setworldcoordinates(-1, -1, 6, 12); fillcolor('sky blue')\nfor x, h in enumerate([4, 9, 6]): goto(x, 0); begin_fill(); sety(h); setx(x + 1); sety(0); end_fill()",
    "logo mode": "mode('logo'); radians(); fd(60); rt(1); fd(60); home(); setup(500, 300); bk(window_height() / 4)",
    "cleared": "bgcolor('pink'); fd(90); clearscreen(); circle(30); reset(); lt(30); fd(70)",
    "own shape": "s = Shape('compound'); s.addcomponent(((0, 0), (30, -5), (0, 30)), 'red', 'blue'); register_shape('kite', s); shape('kite'); fd(50); stamp(); lt(90); fd(50)",
    "timers": "def petal(n=0):\n    circle(50, 70); left(110)\n    if n < 3: ontimer(lambda: petal(n + 1), 5)\npetal(); onkey(bye, 'q'); listen(); mainloop()",
    "text": "write('Hello', font=('Arial', 20, 'bold')); pu(); goto(0, -60); color('red'); write(12, align='right', font='Courier 30')",
}  # fmt: skip
PROGRAMS = {name: f"from turtle import *\n{program}\n" for name, program in PROGRAMS.items()}
