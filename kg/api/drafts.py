"""Reading a text that is not in the graph the way the graph's papers were read."""

from msgspec import Struct

from kg.api.settings import model_of
from kg.clean import clean_record
from kg.errors import InputError, ModelError
from kg.extract import extract, model_version
from kg.link import link_draft
from kg.records import Edge, KnowledgeGraph, Paper, Record, Settings

#: About twenty abstracts. It takes the model under a second, so a pasted book cannot stall a server.
LONGEST_DRAFT = 30_000


class Draft(Struct, frozen=True):
    text: str
    vector: bytes
    #: To entities of the graph.
    edges: tuple[Edge, ...]


def read_draft(text: str, graph: KnowledgeGraph, settings: Settings, built_with: str) -> Draft:
    if len(text) > LONGEST_DRAFT:
        raise InputError(
            f"A draft can have {LONGEST_DRAFT:,} characters at most. Give its title and abstract."
        )
    abstract = clean_record(Record(abstract=text)).abstract
    if not abstract:
        raise InputError("The draft is empty. Give its title and abstract.")
    if model_version(model_of(settings)) != built_with:
        raise ModelError("The model has changed since this graph was built. Run `kg build` first.")
    text = Paper(abstract=abstract, title_is_made_up=True).text
    [extraction] = extract([text], model=model_of(settings), threads=1)
    edges = link_draft(graph, text, extraction, min_confidence=settings.min_confidence)
    return Draft(text, extraction.vector, edges)
