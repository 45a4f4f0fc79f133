"""`POST /api/related`: the papers nearest to a pasted draft, and the entities found in it."""

from typing import Annotated

import msgspec

from kg import DraftEntity, Graph, Related
from kg.errors import InputError

#: More than anyone reads, and few enough to answer at once.
MOST_RELATED = 1000


class DraftRequest(msgspec.Struct, frozen=True):
    text: str
    top: Annotated[int, msgspec.Meta(ge=1, le=MOST_RELATED)] = 10


class DraftAnswer(msgspec.Struct, frozen=True):
    related: list[Related]
    entities: list[DraftEntity]


def read_request(body: bytes) -> DraftRequest:
    try:
        return msgspec.json.decode(body, type=DraftRequest)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f'Send JSON such as {{"text": "…", "top": 10}}. {error}') from None


def answer_draft(graph: Graph, request: DraftRequest) -> DraftAnswer:
    return DraftAnswer(
        [*graph.related(text=request.text, top=request.top)], [*graph.entities_in(request.text)]
    )
