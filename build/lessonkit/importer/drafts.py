"""A slide is divided into steps: one for each program, with the questions that go with it."""

from dataclasses import dataclass, field, replace

from lessonkit.importer.answers import is_caption
from lessonkit.importer.listings import Listing
from lessonkit.importer.pieces import Piece, markdown_of
from lessonkit.importer.programs import as_prose
from lessonkit.importer.questions import Ask, find_asks
from lessonkit.importer.reveals import predicts
from lessonkit.importer.slides import Slide
from lessonkit.importer.wording import ANSWER_LABEL


@dataclass(eq=False)
class StepDraft:
    slide: Slide
    pieces: list[Piece] = field(default_factory=list)
    listing: Listing | None = None
    asks: list[Ask] = field(default_factory=list)
    columns: list["StepDraft"] = field(default_factory=list)
    hidden: list[Piece] = field(default_factory=list)
    """Answers, hints and notes that belong to no question."""
    solution: Listing | None = None
    callout: str = ""
    is_first: bool = True


class Drafter:
    def __init__(self, listings: list[Listing], is_marp: bool) -> None:
        self._listings = {listing.piece: listing for listing in listings}
        self._is_marp = is_marp

    def drafts(self, slide: Slide) -> list[StepDraft]:
        own = [self._listings[piece] for piece in slide.pieces if piece in self._listings]
        hidden = [listing for listing in own if listing.piece.role]
        solution = hidden[0] if hidden and slide.sets_tasks else None
        in_keys = [listing for listing in own if listing is solution or not listing.piece.role]
        claimed = {piece for listing in in_keys for piece in listing.stated_in}
        claimed |= {solution.piece} if solution else set()
        has_code = any(not listing.piece.role for listing in own)
        if has_code and (predicts(slide) or any(piece.role for piece in claimed if not solution)):
            _hide_results(slide, claimed, self._listings)
        slide.pieces = [piece for piece in slide.pieces if piece not in claimed]
        for piece in slide.pieces:
            if piece.kind == "fence" and (piece.role or piece not in self._listings):
                as_prose(piece)
        asks, taken = find_asks(slide, has_code)
        drafts = self._divide(slide, asks, taken)
        drafts[-1].solution = solution
        self._reveal(slide, list(asks.values()), drafts[-1])
        return drafts

    def _divide(self, slide: Slide, asks: dict[Piece, Ask], taken: set[Piece]) -> list[StepDraft]:
        drafts = [StepDraft(slide)]
        in_columns = not asks and self._columns_hold(slide)
        for piece in slide.pieces:
            draft, listing = drafts[-1], None if piece.role else self._listings.get(piece)
            if piece in asks:
                draft.asks.append(asks[piece])
            if piece in taken or (piece.revealed and piece.role == "answer"):
                continue
            if piece.role:
                draft.hidden.append(piece)
                continue
            if in_columns and piece.column:
                if not draft.columns or draft.columns[-1].pieces[0].column != piece.column:
                    draft.columns.append(StepDraft(slide))
                draft.columns[-1].pieces.append(piece)
                draft.columns[-1].listing = listing or draft.columns[-1].listing
                continue
            if listing and draft.listing:
                drafts.append(draft := self._next(draft))
            draft.pieces.append(piece)
            draft.listing = listing or draft.listing
        return drafts + self._afterword(drafts[-1])

    def _afterword(self, draft: StepDraft) -> list[StepDraft]:
        """A step shows its text above its code, so what follows the code needs another place."""
        after = draft.pieces[draft.pieces.index(draft.listing.piece) + 1 :] if draft.listing else []
        if not after or draft.asks or draft.slide.sets_tasks:
            return []
        if len(after) == 1 and after[0].kind == "text" and not after[0].marker and len(after[0].text) <= 200:
            draft.callout = markdown_of([replace(draft.pieces.pop(), quoted=False, depth=0)])
            return []
        stays = self._is_marp and not any(piece.kind == "fence" for piece in after)
        return [] if stays or draft.slide.stage == "predict" else [self._next(draft)]

    def _next(self, draft: StepDraft) -> StepDraft:
        """A further step. What follows the program in `draft` leads in to it."""
        assert draft.listing
        cut = draft.pieces.index(draft.listing.piece) + 1
        leading = draft.asks and draft.asks[0].piece.line < draft.listing.piece.line
        moved = [ask for ask in draft.asks if leading and ask.piece.line > draft.listing.piece.line]
        following = StepDraft(draft.slide, draft.pieces[cut:], asks=moved, is_first=False)
        draft.pieces, draft.asks = draft.pieces[:cut], draft.asks[: len(draft.asks) - len(moved)]
        return following

    def _columns_hold(self, slide: Slide) -> bool:
        """Columns are kept if there are several, and each holds one program at most."""
        numbers = {piece.column for piece in slide.visible if piece.column}
        programs = [piece.column for piece in slide.visible if piece in self._listings]
        return (
            1 < len(numbers) <= 4
            and len(programs) == len(set(programs))
            and not (programs and predicts(slide))
        )

    def _reveal(self, slide: Slide, asks: list[Ask], last: StepDraft) -> None:
        revealed = [piece for piece in slide.pieces if piece.revealed and piece.role == "answer"]
        if len(asks) == 1 and all(piece.marker != "2." for piece in revealed):
            asks[0].said += revealed
        else:
            last.hidden += revealed
        noted = [piece for piece in last.hidden if piece.role == "note" and ANSWER_LABEL.match(piece.text)]
        noted = [piece for piece in noted if not is_caption(piece)]
        if len(noted) == len(waiting := [ask for ask in asks if ask.is_open]) and last.asks == asks:
            for ask, piece in zip(waiting, noted, strict=True):
                ask.said.append(piece)
                last.hidden.remove(piece)


def _hide_results(slide: Slide, claimed: set[Piece], listings: dict[Piece, Listing]) -> None:
    """An output that could not be made a claim is an answer all the same."""
    after_code = False
    for piece in slide.visible:
        if after_code and piece.kind == "fence" and piece not in listings and piece not in claimed:
            piece.role = "answer"
        after_code = after_code or piece in listings
