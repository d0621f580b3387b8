"""lessonkit new"""

from argparse import Namespace

from lessonkit.spec.editor.starter import create_lesson


def run(options: Namespace) -> int:
    path = create_lesson(options.name)
    print(f'Wrote {path}. Open it in an editor, and see it with: lessonkit serve "{path}"')
    return 0
