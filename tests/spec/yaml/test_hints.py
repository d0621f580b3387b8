from lessonkit.spec.suggest import suggest
from lessonkit.spec.yaml.hints import yaml_hint


def test_lost_quotes(step):
    stated = step("output: 'hi'").output
    assert "\"'hi'\"" in yaml_hint(stated, "'hi'\n")
    assert yaml_hint(stated, "ho") == ""


def test_lost_indentation(step):
    stated = step("output: |\n    *\n     *").output
    assert "`|2`" in yaml_hint(stated, "  *\n   *\n")
    assert yaml_hint(stated, "  *\n  *\n") == ""


def test_suggestions():
    assert suggest("Fairs", ["fares", "fairs"]) == " Did you mean `fairs`?"
    assert suggest("fars", ["Fares"]) == " Did you mean `Fares`?"
    assert suggest("zebra", ["fares"]) == ""
