"""A folder belongs to one assignment and one column of a gradebook."""

from minekit.classroom.marking.kept import KeptClass
from minekit.classroom.marking.listing import Listing
from minekit.classroom.results.decision import Standing
from minekit.messages import UsageError, quoted

ANOTHER = "for another assignment, give another --output"
NEARLY_ALL = 2 / 3  # of a class, since some always hand in nothing


def expect_the_same_assignment(kept: KeptClass, listing: Listing) -> None:
    """Raises UsageError if this run is, or may well be, of another."""
    batch, folder, game = listing.batch, kept.folder.path, kept.roster.rules["game"]
    if batch.setting.assignment.game != game:
        raise UsageError(f"{folder} has the marks of the {game} game; {ANOTHER}")
    if batch.book and kept.book:
        has_the_column = batch.book.has_the_column_of(kept.book)
        if has_the_column is False:
            raise UsageError(f"{folder} belongs to the column {quoted(kept.book.title)}; {ANOTHER}")
        if has_the_column and batch.export and not batch.book.is_column_assumed:
            return
    if not batch.is_the_same_assignment and (doubt := _doubt(kept, listing)):
        raise UsageError(f"{doubt}. If it is the same assignment, add --same-assignment; {ANOTHER}")


def _doubt(kept: KeptClass, listing: Listing) -> str:
    """Say why this looks like another assignment, where no gradebook tells."""
    old, new, folder = kept.book, listing.batch.book, kept.folder.path
    if old and new and {row.id for row in old.rows}.isdisjoint(row.id for row in new.rows):
        return f"the gradebook has none of the ids of {folder}"  # Moodle gives new ones each time
    if not _is_all_new(listing):
        return ""
    if _has_lasting_decisions(kept):
        return f"the whole class's work is new, and would get your decisions in {folder}"
    if old and len(listing.known) > 1:
        return f"the whole class's work is new, and would go into the column {quoted(old.title)}"
    return ""


def _is_all_new(listing: Listing) -> bool:
    known, now = listing.known, listing.hand_ins
    again = known.keys() & listing.asked
    new = sum(known[key].inputs.work != now[key].inputs.work for key in again)
    return new > NEARLY_ALL * len(known) and 4 * (len(again) - new) <= new


def _has_lasting_decisions(kept: KeptClass) -> bool:
    """Tell whether any decision would hold for new work too."""
    for key in kept.ledger.students():
        standing = kept.ledger.standing_of(key, "work that is yet to come")
        if standing != Standing(set_aside=standing.set_aside):
            return True
    return False
