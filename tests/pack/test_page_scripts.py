import shutil

from lessonkit.pack.stamps import Stamps
from lessonkit.places import WEB
from lessonkit.run.interpreter import find_interpreter


def test_a_courses_own_page_script_is_named_and_not_used(course):
    course.save("ownMARK", "templates/scripts/dom.js")
    course.save("ownMARK", "templates/live/session.py")
    course.save("Another program's.", "templates/scripts/shop.js")
    said = course.build("--only", "study.html")
    assert "dom.js:1:1: warning: this file is not used" in said
    assert "session.py:1:1: warning: this file is not used" in said
    assert "shop.js" not in said
    assert "ownMARK" not in (course.out / "teacher/sums/study.html").read_text("utf-8")


def test_a_change_in_web_makes_packs_stale(tmp_path, monkeypatch):
    web = shutil.copytree(WEB, tmp_path / "web")
    monkeypatch.setattr("lessonkit.pack.stamps.WEB", web)
    before = Stamps(find_interpreter(None)).machine
    assert Stamps(find_interpreter(None)).machine == before
    (web / "deck" / "timer.js").write_text("")
    assert Stamps(find_interpreter(None)).machine != before
