import re
import socket
from urllib.parse import urlsplit

import psutil
import pytest

from lessonkit.formats.handout import handout_html
from lessonkit.formats.slides import slides_html
from lessonkit.problems import SetupError
from lessonkit.serve import server


def test_the_pages_are_those_of_a_build(served, spec, view_of, bridge):
    _, slides = served.get("/teacher/sums/slides.html")
    built = bridge.export(slides_html(view_of(spec))).decode()
    assert re.sub('<meta name="lessonkit-version"[^>]*>', "", slides) == built
    assert served.get("/student/sums/handout.html")[1] == handout_html(view_of(spec, "student"))
    assert "Two goes into it." in served.get("/teacher/sums/handout.html")[1]
    outline = served.showing("Sums")["version"]["outline"]
    assert "".join(outline["slides"]) in built
    assert len(outline["slides"]) == built.count("<svg data-marpit-svg")


def test_it_listens_on_loopback_alone(served):
    port = urlsplit(served.address).port
    sockets = [each for each in psutil.Process().net_connections() if each.status == psutil.CONN_LISTEN]
    assert [each.laddr.ip for each in sockets if each.laddr.port == port] == ["127.0.0.1"]


def test_only_this_machines_own_names_are_answered(served):
    for host in ("localhost:8000", "LOCALHOST", "127.0.0.1:9"):
        assert served.get("/", Host=host)[0] == 200
    for host in ("school.example", "localhost.school.example", "127.0.0.1.example:80", "a@localhost", ""):
        for path in ("/", "/events", "/teacher/sums/handout.html"):
            assert served.get(path, Host=host)[0] == 403


def test_nothing_but_the_pack_is_served(served, spec):
    paths = [
        "/sums.yaml", "/lessons/sums.yaml", "/teacher/sums/numbers.txt", "/teacher/sums/../../sums.yaml",
        "/preview/", "/preview/../labels/live.json", "/preview/%2e%2e/labels/live.json", "/deck/main.js",
        "/teacher/runtime/..%2fpackage.json", "/teacher/other/slides.html", "/study/sums/handout.html",
        "/teacher/%00/slides.html", spec.as_uri().removeprefix("file://"),
    ]  # fmt: skip
    assert {path: served.get(path)[0] for path in paths} == dict.fromkeys(paths, 404)


def test_other_sites_cannot_embed_the_answers(served):
    with served.open("/teacher/sums/handout.html") as reply:
        assert reply.headers["Content-Security-Policy"] == "frame-ancestors 'self'"
        assert reply.headers["Cross-Origin-Resource-Policy"] == "same-origin"


def test_a_taken_port_is_passed_over_unless_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with server.listen(None) as other:
            assert other.server_address[1] != port
        with pytest.raises(SetupError, match=f"port {port} cannot be used.*--port"):
            server.listen(port)


@pytest.mark.parametrize("port", [-1, 70000])
def test_a_port_out_of_range(port):
    with pytest.raises(SetupError, match="1 to 65535"):
        server.listen(port)
