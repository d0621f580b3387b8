"""An edition's index page: the course at a glance."""

from lessonkit.formats.shared.course import CourseView


def index_html(course: CourseView) -> str:
    page = course.templates.render(
        "index/index.html.j2",
        style=course.style,
        labels=course.style.labels,
        subtitle=course.subtitle,
        audience=course.folder.name,
        lessons=course.contents.packs,
        extras=course.contents.extras,
    )
    return course.templates.with_fonts(page, course.style.lang)
