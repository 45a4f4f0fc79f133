"""`POST /api/related`: the papers nearest to a pasted draft, and the entities found in it."""

from typing import Annotated

import msgspec

from kg.api.drafts import read_draft
from kg.api.graph import Graph
from kg.api.results import Related
from kg.errors import InputError
from kg.records import EntityType, Role

#: More than anyone reads, and few enough to answer at once.
MOST_RELATED = 1000


class DraftRequest(msgspec.Struct, frozen=True):
    text: str
    top: Annotated[int, msgspec.Meta(ge=1, le=MOST_RELATED)] = 10


class DraftEntity(msgspec.Struct, frozen=True):
    id: str
    label: str
    type: EntityType
    role: Role


class DraftAnswer(msgspec.Struct, frozen=True):
    related: list[Related]
    entities: list[DraftEntity]


def read_request(body: bytes) -> DraftRequest:
    try:
        return msgspec.json.decode(body, type=DraftRequest)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f'Send JSON such as {{"text": "…", "top": 10}}. {error}') from None


def answer_draft(graph: Graph, model_version: str, request: DraftRequest) -> DraftAnswer:
    records = graph.records
    draft = read_draft(request.text, records, graph.settings, model_version)
    nearest = graph.similarity.to_draft(draft.text, draft.vector, draft.edges, request.top)
    found = [(records.entities[edge.entity], edge.role) for edge in draft.edges]
    return DraftAnswer(
        [Related.of(neighbour, records) for neighbour in nearest],
        [DraftEntity(entity.id, entity.label, entity.type, role) for entity, role in found],
    )
