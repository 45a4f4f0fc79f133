"""The paper-by-paper table: one row a paper, saying what it proposes, works on and finds."""

from collections import defaultdict

from kg.export.columns import SEPARATOR, own_columns, theme_labels
from kg.export.formats import Source
from kg.records import Claims, Edge, FieldValue, KnowledgeGraph

#: An abstract that names no dataset has not said that the paper uses none.
NOT_STATED = "not stated"
TYPE_COLUMNS = {
    "task": "tasks",
    "technique": "techniques",
    "dataset": "datasets",
    "metric": "metrics",
    "concept": "concepts",
}
ENTITY_COLUMNS = ("proposes", *TYPE_COLUMNS.values(), "compares")

#: Heading to cells, in order. None is an empty cell.
Table = dict[str, list[FieldValue | None]]


def paper_table(source: Source) -> Table:
    graph, papers = source.graph, source.papers
    named = _entities_by_column(graph)
    table: Table = {
        "id": [paper.id for paper in papers],
        "title": [paper.title for paper in papers],
        "authors": [SEPARATOR.join(author.name for author in paper.authors) or None for paper in papers],
        "year": [paper.year for paper in papers],
        "venue": [paper.venue or None for paper in papers],
    }
    for column in ENTITY_COLUMNS:
        table[column] = [SEPARATOR.join(named[paper.id, column]) or NOT_STATED for paper in papers]
    if source.settings.abstracts:
        claims = [graph.claims.get(paper.id, Claims()) for paper in papers]
        table["contribution"] = [claim.contribution or NOT_STATED for claim in claims]
        table["result"] = [claim.result or NOT_STATED for claim in claims]
    themes, subthemes = theme_labels(graph), theme_labels(graph, subthemes=True)
    table["theme"] = [themes.get(paper.id) for paper in papers]
    if subthemes:
        table["subtheme"] = [subthemes.get(paper.id) for paper in papers]
    table["url"] = [paper.url or None for paper in papers]
    table["doi"] = [paper.doi or None for paper in papers]
    table["code"] = [" ".join(paper.code_urls) or NOT_STATED for paper in papers]
    for name, values in own_columns(papers).items():
        while name in table:
            name += " (own)"
        table[name] = [values.get(paper.id) for paper in papers]
    return table


def _entities_by_column(graph: KnowledgeGraph) -> dict[tuple[str, str], list[str]]:
    """Labels by paper and column, in the order of the text, with generic ones last."""

    def order(edge: Edge) -> tuple[bool, tuple[tuple[int, int], ...]]:
        return graph.entities[edge.entity].generic, edge.mentions

    named = defaultdict(list)
    for edge in sorted(graph.edges, key=order):
        entity = graph.entities[edge.entity]
        if edge.role != "mentions":
            column = edge.role if edge.role in ENTITY_COLUMNS else TYPE_COLUMNS[entity.type]
            named[edge.paper, column].append(entity.label)
    return named
