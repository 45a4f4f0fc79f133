"""How a paper is cited. The BibTeX of `kg export` and of the explorer both follow this."""

import re
from typing import Literal

from kg.records import Record

EntryType = Literal["article", "inproceedings", "misc"]

#: The columns in which reference managers and databases say what a record is.
_TYPE_COLUMNS = {"type", "item_type", "itemType", "entry_type", "document_type", "publication_type"}
_CONFERENCE_TYPE = re.compile(r"conf|proceedings|^cpaper$", re.I)
_JOURNAL_TYPE = re.compile(r"jour|^article$", re.I)
_JOURNAL = re.compile(
    r"\b(journal|transactions|letters|review|magazine|jmlr|tmlr|tacl|nature|j\.|trans\.)", re.I
)
_PREPRINT = re.compile(r"^(\w*rxiv|corr)\b", re.I)


def entry_type(paper: Record) -> EntryType:
    """What the paper's source says that it is, or else what its venue sounds like."""
    if not paper.venue or _PREPRINT.match(paper.venue):
        return "misc"
    stated = [str(value) for name, value in paper.fields if name in _TYPE_COLUMNS]
    # First, since Scopus writes conference papers as @article with `type = {Conference paper}`.
    if any(map(_CONFERENCE_TYPE.search, stated)):
        return "inproceedings"
    is_article = any(map(_JOURNAL_TYPE.search, stated)) or _JOURNAL.search(paper.venue)
    return "article" if is_article else "inproceedings"
