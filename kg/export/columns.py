"""What a paper's row holds beyond its record: its themes, and the user's columns with one type each."""

from collections import defaultdict
from collections.abc import Iterable

from kg.records import FieldValue, KnowledgeGraph, Paper

#: Joins the values of a list in one cell.
SEPARATOR = "; "
#: A double holds whole numbers exactly up to here; longer ones are identifiers, and stay text.
LARGEST_EXACT = 10**15


def own_columns(papers: Iterable[Paper]) -> dict[str, dict[str, FieldValue]]:
    """Column name to paper id to value. A column that mixes types or holds lists becomes text."""
    lists: dict[str, dict[str, list[FieldValue]]] = defaultdict(lambda: defaultdict(list))
    for paper in papers:
        for name, value in paper.fields:
            lists[name][paper.id].append(value)
    return {name: _of_one_type(lists[name]) for name in sorted(lists)}


def theme_labels(graph: KnowledgeGraph, *, subthemes: bool = False) -> dict[str, str]:
    """Paper id to the name of its theme or subtheme, for the papers that have one."""
    level = (theme for theme in graph.themes.values() if (theme.parent is not None) == subthemes)
    return {id: theme.label for theme in level for id in theme.papers}


def _of_one_type(column: dict[str, list[FieldValue]]) -> dict[str, FieldValue]:
    types = {type(values[0]) if _is_plain(values) else str for values in column.values()}
    if types == {int, float}:
        return {id: float(values[0]) for id, values in column.items()}
    if len(types) == 1 and str not in types:
        return {id: values[0] for id, values in column.items()}
    return {id: SEPARATOR.join(map(str, values)) for id, values in column.items()}


def _is_plain(values: list[FieldValue]) -> bool:
    return len(values) == 1 and (isinstance(values[0], str) or abs(values[0]) < LARGEST_EXACT)
