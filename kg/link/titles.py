"""Short, telling titles for papers that came without one."""

import re
from collections.abc import Mapping, Sequence

from kg.link.kinds import descriptions
from kg.link.nodes import Node
from kg.link.spelling import SMALL_WORDS, words_of
from kg.link.usages import Usage
from kg.records import Claims, Edge, Paper

#: About what fits on a card in two lines.
MAX_TITLE_WORDS = 12
_PRAISE = re.compile(
    r"^(?:(?:novel|new|simple|effective|efficient|powerful|principled|general|yet|but|and|first),? )+"
)
_OPENING = re.compile(
    r"^(?:.{0,40}?, )?(?:here )?(?:we|this (?:paper|work|study|article)) (?:\w+ly )?\w+ (?:that |an? |the )?",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[,;:.?!](?: |$)| \(")


def make_up_title(paper: Paper, edges: Sequence[Edge], nodes: Mapping[str, Node], claims: Claims) -> str:
    """A title from what the paper proposes and studies, or else from the words of its abstract."""
    ranked = sorted(edges, key=lambda edge: -_prominence(edge, nodes[edge.entity]))
    telling = [(edge, nodes[edge.entity]) for edge in ranked if not nodes[edge.entity].generic]
    subjects = [node for edge, node in telling if edge.role == "studies"]
    proposed = [node for edge, node in telling if edge.role == "proposes"]
    if not proposed:
        subjects = subjects or [node for edge, node in telling if edge.role != "mentions"]
        title = _about(subjects)
        if len(title.split()) < 3:
            title = _clip(_OPENING.sub("", claims.contribution or paper.abstract)) or title or paper.id
    else:
        node = proposed[0]
        usage = next(usage for usage in node.usages if usage.paper.id == paper.id)
        if usage.short or (" " not in node.label and not node.label.islower()):
            subtitle = _subtitle(usage, node, subjects)
            return f"{node.label}: {subtitle}" if subtitle else node.label
        title = _join(node.label, node, subjects)
    return title[0].upper() + title[1:] if title.split()[0].islower() else title


def _prominence(edge: Edge, node: Node) -> float:
    """Things that a paper names often, surely and in several words say most about it."""
    return edge.confidence * (1 + len(edge.mentions)) + 0.5 * min(len(node.label.split()), 3)


def _subtitle(usage: Usage, node: Node, subjects: Sequence[Node]) -> str:
    """What the name stands for or is said to be, or else what the paper is about."""
    phrases = [usage.long.text] if usage.long and usage.short else []
    phrases += [_PRAISE.sub("", phrase) for phrase in descriptions(usage)]
    for phrase in phrases:
        if len(phrase.split()) > 1:
            return _join(_clip(phrase), node, subjects)
    return _about(subjects)


def _about(subjects: Sequence[Node]) -> str:
    """The two leading subjects, a phenomenon before its setting: "forgetting in language models"."""
    if not subjects:
        return ""
    lead = next((node for node in subjects[:2] if node.type == "concept"), subjects[0])
    return _join(lead.label, lead, [node for node in subjects if node is not lead])


def _join(lead: str, node: Node, subjects: Sequence[Node]) -> str:
    """A phrase, followed by the first subject that it does not name already."""
    said = set(words_of(lead))
    if "for" in said:
        return lead
    fresh = [other for other in subjects if _is_news(other, said, node)]
    # Among the leading subjects, a task or a family of models is the setting of the rest.
    settings = [other for other in fresh[:3] if other.type in ("task", "technique")]
    for other in settings or fresh:
        if len(lead.split()) + len(other.label.split()) < MAX_TITLE_WORDS:
            return f"{lead} {_connective(node, other)} {other.label}"
    return lead


def _is_news(subject: Node, said: set[str], lead: Node) -> bool:
    names = (set(words_of(name)) - SMALL_WORDS for name in (subject.label, *subject.other_names))
    is_kin = not lead.proposal and (subject in lead.parents or lead in subject.parents)
    return not is_kin and not any(2 * len(words & said) > len(words) for words in names)


def _connective(lead: Node, subject: Node) -> str:
    if subject.type in ("concept", "metric"):
        return "and"
    if lead.type in ("concept", "metric"):
        return "in"
    if lead.type == "task":
        return "with" if subject.type == "technique" else "and"
    return "for" if lead.proposal or subject.type == "task" else "and"


def _clip(text: str) -> str:
    """A text's first clause that can stand as a title, cut at a word that can end one."""
    clause = next(
        (text[: end.start()] for end in _CLAUSE_END.finditer(text) if text.count(" ", 0, end.start()) > 2),
        text,
    )
    words = clause.split()[:MAX_TITLE_WORDS]
    while words and words[-1].lower() in SMALL_WORDS:
        words.pop()
    return " ".join(word[:40] for word in words).rstrip(".,;:")
