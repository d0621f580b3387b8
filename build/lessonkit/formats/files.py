"""The folders of programs and data."""

from lessonkit.document.blocks import SolutionFile, StudentFile
from lessonkit.formats.shared.products import Files
from lessonkit.formats.shared.view import View


def student_files(view: View) -> Files:
    return {file.path: file.content for file in view.edition.files if isinstance(file, StudentFile)}


def solution_files(view: View) -> Files:
    return {file.path: file.content for file in view.edition.files if isinstance(file, SolutionFile)}
