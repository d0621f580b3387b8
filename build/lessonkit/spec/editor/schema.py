"""JSON Schemas for editors.

An editor's YAML sees numbers, booleans, lists and mappings where lessonkit sees text as typed,
so text is left without a type.
"""

from collections.abc import Iterable
from typing import Any

from lessonkit.labels import default_labels
from lessonkit.spec.editor.helps import key_help, model_help
from lessonkit.spec.models import STAGES, Course, Lesson, Step
from lessonkit.spec.shapes import FLAGS, KEY_WORD, MAX_COUNT, Shape, shape_of

Schema = dict[str, Any]

_DRAFT = "http://json-schema.org/draft-07/schema#"
_FLAG: list[Schema] = [{"type": "boolean"}, {"enum": ["yes", "no"]}]


def lesson_schema() -> Schema:
    return {"$schema": _DRAFT, "title": "lessonkit lesson", **_mapping(shape_of(Lesson))}


def course_schema() -> Schema:
    schema = {"$schema": _DRAFT, "title": "lessonkit course", **_mapping(shape_of(Course))}
    labels = {key: {"description": f"In English: {word}"} for key, word in default_labels().items()}
    schema["properties"]["labels"]["anyOf"][0] |= {"properties": labels, "additionalProperties": False}
    return schema | {"type": ["object", "null"]}


def _mapping(shape: Shape) -> Schema:
    schema: Schema = {
        "description": model_help(shape.model),
        "type": "object",
        "properties": {key: _field(shape, field) for key, field in shape.fields.items()},
        "patternProperties": {"^<<$": {}},
        "additionalProperties": False,
    }
    needed: Schema = {}
    if required := [key for key, field in shape.fields.items() if field.required]:
        needed["required"] = required
    if shape.model is Step:
        needed["oneOf"] = [{"required": [stage]} for stage in STAGES]
    # An editor may not follow a merge key, which can bring in what is needed.
    return schema | ({"if": {"required": ["<<"]}, "else": needed} if needed and shape.key else needed)


def _field(parent: Shape, shape: Shape) -> Schema:
    text = key_help(parent.model, shape.attribute)
    schema = _any_of([*_forms(shape), *[{"type": "null"}] * shape.may_be_empty])
    return schema | {"description": text, "markdownDescription": text}


def _forms(shape: Shape) -> list[Schema]:
    """Each way to write a value."""
    if shape.kind == "text":
        return [{}]
    if shape.kind == "count":
        return [{"type": "integer", "minimum": 1, "maximum": MAX_COUNT}, _pattern(r"0*[1-9]\d*(\.0+)?")]
    if shape.kind == "flag":
        return [*_FLAG, _any_case(FLAGS)]
    if shape.kind == "choice":
        return [{"enum": list(shape.choices)}, _any_case(shape.choices)]
    if shape.item:
        item = _forms(shape.item)
        if shape.kind == "table":
            return [{"type": "object", "additionalProperties": _any_of(item)}]
        listed: Schema = {"type": "array", "items": _any_of(item)} | (
            {"minItems": 1} if shape.required else {}
        )
        return [listed, *(_not_a_list(form) for form in item if shape.many)]
    forms = [_mapping(shape)]
    if shape.switch:
        forms += [*_FLAG, _any_case(FLAGS)]
    if text := shape.form("text"):
        keys = {"enum": list(shape.fields)} if text.verbatim else _pattern(KEY_WORD)
        forms.append({"propertyNames": {"not": keys}})
    return forms


def _not_a_list(form: Schema) -> Schema:
    return form if not form or "type" in form else form | {"not": {"type": "array"}}


def _any_of(forms: list[Schema]) -> Schema:
    return {} if {} in forms else forms[0] if len(forms) == 1 else {"anyOf": forms}


def _any_case(words: Iterable[str]) -> Schema:
    return _pattern("|".join("".join(f"[{c.upper()}{c.lower()}]" for c in word) for word in words))


def _pattern(pattern: str) -> Schema:
    return {"type": "string", "pattern": f"^({pattern})$"}
