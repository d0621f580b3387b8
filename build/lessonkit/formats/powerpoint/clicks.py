"""Writes the timing with which shapes and paragraphs appear, click by click."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple


class Target(NamedTuple):
    shape: int
    paragraph: int | None = None
    """None for the whole shape."""


def timing(clicks: Sequence[Sequence[Target]]) -> str:
    """Gives PowerPoint's "Appear" effect to the targets of each click."""
    if not clicks:
        return ""
    ids = count(3)
    steps = "".join(_click(targets, ids) for targets in clicks)
    by_paragraph = sorted(
        {each.shape for targets in clicks for each in targets if each.paragraph is not None}
    )
    builds = "".join(f'<p:bldP spid="{shape}" grpId="0" uiExpand="1" build="p"/>' for shape in by_paragraph)
    moves = "".join(
        f'<p:{way}CondLst><p:cond evt="on{way.title()}" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond>'
        f"</p:{way}CondLst>"
        for way in ("prev", "next")
    )
    return (
        '<p:timing><p:tnLst><p:par><p:cTn id="1" dur="indefinite" restart="never" nodeType="tmRoot">'
        '<p:childTnLst><p:seq concurrent="1" nextAc="seek"><p:cTn id="2" dur="indefinite" nodeType="mainSeq">'
        f"<p:childTnLst>{steps}</p:childTnLst></p:cTn>{moves}</p:seq></p:childTnLst></p:cTn></p:par></p:tnLst>"
        f"{builds and f'<p:bldLst>{builds}</p:bldLst>'}</p:timing>"
    )


def _click(targets: Sequence[Target], ids: Iterator[int]) -> str:
    outer, inner = next(ids), next(ids)
    effects = "".join(
        _appear(target, "withEffect" if index else "clickEffect", ids) for index, target in enumerate(targets)
    )
    return _node(outer, "indefinite", _node(inner, "0", effects))


def _appear(target: Target, start: str, ids: Iterator[int]) -> str:
    effect, at = next(ids), target.paragraph
    part, group = (
        ("", "") if at is None else (f'<p:txEl><p:pRg st="{at}" end="{at}"/></p:txEl>', ' grpId="0"')
    )
    change = (
        f'<p:set><p:cBhvr><p:cTn id="{next(ids)}" dur="1" fill="hold">{_after("0")}</p:cTn>'
        f'<p:tgtEl><p:spTgt spid="{target.shape}">{part}</p:spTgt></p:tgtEl>'
        "<p:attrNameLst><p:attrName>style.visibility</p:attrName></p:attrNameLst></p:cBhvr>"
        '<p:to><p:strVal val="visible"/></p:to></p:set>'
    )
    kind = f' presetID="1" presetClass="entr" presetSubtype="0"{group} nodeType="{start}"'
    return _node(effect, "0", change, kind)


def _node(number: int, delay: str, children: str, attributes: str = "") -> str:
    inside = f"{_after(delay)}<p:childTnLst>{children}</p:childTnLst>"
    return f'<p:par><p:cTn id="{number}" fill="hold"{attributes}>{inside}</p:cTn></p:par>'


def _after(delay: str) -> str:
    return f'<p:stCondLst><p:cond delay="{delay}"/></p:stCondLst>'
