"""No byte of the student's folder holds anything meant for the teacher."""

import base64
import contextlib
import io
import re
import zipfile
import zlib

from pypdf import PdfReader

from support.commands import contents

# Each teacher-only value holds a marker. Programs build theirs, so that only what they print holds it.
LESSON = """
title: Markers
prepare: zqzprepare
snippets:
  proof:
    code: secret = "zqzsnippet"
    facts:
      hidden: secret.replace("snippet", "fact")  # zqzfact
    assert: secret != "zqzassert"
steps:
  - predict: Choose
    code: |
      print("zqz" + "comment")  # => zqzcomment
      print("zqz" + "output")
    ask: What is the second line?
    answer: zqzoutput
    answer_from: line 2
    why: zqzwhy
    notes: |
      zqznotes {{ hidden }}

      ```python
      print("zqzfence")
      ```
    support: zqzsupport
    extend: zqzextend
    stuck:
      - symptom: zqzsymptom
        ask: zqzask
        fix: zqzfix
        code: print("zqzstuck")
  - predict: It fails
    code: raise ValueError("zqz" + "error")
    error: "ValueError: zqzerror"
  - check: In words
    questions:
      - ask: Why?
        answer: zqzanswer
      - ask: Which?
        options: [This, That]
        answer: That
        why: zqzreason
  - investigate: A bug
    code: print(wrong)
    error: NameError
    bug:
      line: 1
      fix: print("zqzmended")
  - investigate: A trace
    code: word = "zqz" + "trace"
    trace: [word]  # zqztrace
  - investigate: A gap
    code: |
      zqzgap = 1
      print(2)
    gaps: [zqzgap]
  - make: A task
    tasks:
      - do: Print a number.
        starter: print()
        solution:
          id: zqzfile
          code: zqzsolution = print(7)
        tests:
          - output: 7
"""


def readable(data):
    """The bytes, and all that can be unpacked from them."""
    yield data
    if data.startswith(b"%PDF"):
        pdf = PdfReader(io.BytesIO(data))
        yield re.sub(r"\s", "", "".join(page.extract_text() for page in pdf.pages)).encode()
        for number in pdf.xref[0]:
            part = pdf.get_object(number)
            yield part.get_data() if hasattr(part, "get_data") else repr(part).encode()
    elif data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in archive.namelist():
                yield from readable(archive.read(name))
    else:
        yield re.sub(rb"<[^<>]*>", b"", data)
        for packed in re.findall(rb"[A-Za-z0-9+/]{24,}={0,2}", data):
            with contextlib.suppress(ValueError, zlib.error):
                yield (unpacked := base64.b64decode(packed))
                yield zlib.decompress(unpacked, wbits=47)


def markers(files, folder):
    chosen = {
        name: data for name, data in files.items() if name.startswith(folder) and "/runtime/" not in name
    }
    parts = b"\n".join(part for name, data in chosen.items() for part in (name.encode(), *readable(data)))
    return {marker for marker in re.findall(r"zqz[a-z]+", LESSON) if marker.encode() in parts}


def test_markers_in_every_teacher_only_key(course):
    course.save(LESSON, "lessons/markers.yaml")
    course.build("lessons/markers.yaml", "--only", "teacher,student,sheets.pdf,booklet.pdf")
    files = contents(course.out)
    assert markers(files, "student/") == set()
    # The same search does find them where they belong, in each kind of file.
    assert markers(files, "teacher/") == set(re.findall(r"zqz[a-z]+", LESSON)) - {
        "zqzsnippet",
        "zqzassert",
        "zqzstuck",
    }
    for name in ("slides.pptx", "slides.pdf", "slides.html", "answers.pdf", "study.html"):
        assert {"zqzwhy", "zqzanswer", "zqzsolution"} <= markers(files, f"teacher/markers/{name}")
    notes = {
        f"zqz{key}" for key in ("prepare", "notes", "support", "extend", "symptom", "ask", "fix", "fact")
    }
    assert markers(files, "teacher/markers/study.html").isdisjoint(notes)
    assert not any(
        str(course.root).encode() in data for name, data in files.items() if name.startswith("student")
    )
