"""lessonkit schema"""

import json
from argparse import Namespace

from lessonkit.spec.editor.schema import course_schema, lesson_schema


def run(options: Namespace) -> int:
    print(json.dumps(course_schema() if options.course else lesson_schema(), indent=2))
    return 0
