"""Short, telling titles for papers that came without one."""

import re
from collections.abc import Mapping, Sequence

from kg.link.kinds import descriptions, object_of
from kg.link.nodes import Node
from kg.link.spelling import SMALL_WORDS, is_coded, words_of
from kg.link.usages import Usage
from kg.link.wordlists import word_set
from kg.records import Claims, Edge, Paper

#: About what fits on a card in two lines.
MAX_TITLE_WORDS = 12
#: Text without spaces, as in Chinese, is cut by letters.
MAX_TITLE_LETTERS = 110
_PRAISE = word_set("praise")
#: The first half of a preposition such as "with respect to".
_LOOSE_END = re.compile(r" (?:with respect|with regard|in terms|in order|based|due|according|compared)$")
_CLAUSE_END = re.compile(r"[,;:.?!](?: |$)| \(")


def make_up_title(paper: Paper, edges: Sequence[Edge], nodes: Mapping[str, Node], claims: Claims) -> str:
    """A title from what the paper proposes and studies, or else from the words of its abstract."""
    ranked = sorted(edges, key=lambda edge: -_prominence(edge, nodes[edge.entity]))
    telling = [(edge.role, nodes[edge.entity]) for edge in ranked if not nodes[edge.entity].generic]
    subjects = [node for role, node in telling if role == "studies"]
    subjects = subjects or [node for role, node in telling if role == "uses" and node.type != "dataset"]
    proposals = [
        (node, usage)
        for role, node in telling
        if role == "proposes"
        for usage in node.usages
        if usage.paper.id == paper.id
        and (usage.is_claimed() or any(form in claims.contribution for form in usage.term.forms))
    ]
    proposals.sort(key=lambda pair: not pair[1].is_claimed())
    own_words = _without_praise(object_of(claims.contribution))
    if not {"this", "these"}.isdisjoint(own_words.split()):  # it leans on an earlier sentence
        own_words = ""
    name, phrases = _name_and_phrases(paper, proposals, own_words)
    if name not in own_words if name else any(_says(own_words, node) for _, node in telling):
        phrases.append(own_words)
    if not name:
        phrases += [node.label for node, _ in proposals]
    phrase = next((phrase for phrase in phrases if " " in phrase), None)
    gist = _with_setting(_clip(phrase), subjects) if phrase else _about(subjects)
    if name:
        return f"{name}: {gist}" if gist else name
    if " " not in gist:
        gist = _clip(own_words if own_words.count(" ") > 1 else paper.abstract) or gist or paper.id
    return gist[0].upper() + gist[1:] if gist.split()[0].islower() else gist


def _name_and_phrases(
    paper: Paper, proposals: Sequence[tuple[Node, Usage]], own_words: str
) -> tuple[str, list[str]]:
    """The name of the paper's work, if it has one, with what it stands for and what the paper says it is."""
    if is_coded(own_words):  # "we present Name", whether or not the model found it
        proposals = [(node, usage) for node, usage in proposals if own_words in usage.term.forms]
    for node, usage in proposals:
        if usage.is_capitalised() and (node.proposal or not node.label.islower()):
            expansion = [usage.long.text] if usage.long and usage.long.text != node.label else []
            return node.label, [*expansion, *map(_without_praise, descriptions(paper, usage.term.mentions))]
    if is_coded(own_words):
        mentions = [match.span() for match in re.finditer(re.escape(own_words), paper.text)]
        return own_words, list(map(_without_praise, descriptions(paper, mentions)))
    return "", []


def _prominence(edge: Edge, node: Node) -> float:
    """Things that a paper names often, surely and in several words say most about it."""
    return edge.confidence * (1 + len(edge.mentions)) + 0.5 * min(len(node.label.split()), 3)


def _about(subjects: Sequence[Node]) -> str:
    """The leading subject in its setting: "forgetting in language models"."""
    if not subjects:
        return ""
    lead = next((node for node in subjects[:2] if node.type == "concept"), subjects[0])
    others = [node for node in subjects[:4] if not _says(lead.label, node) and not _says(node.label, lead)]
    others = [node for node in others if node not in lead.parents and lead not in node.parents]
    if not others:
        return lead.label
    other = next((node for node in others if node.type in ("task", "technique")), others[0])
    if lead.type == "task" and other.type == "technique":
        return f"{lead.label} with {other.label}"
    if other.type == "task" and lead.type == "technique":
        return f"{lead.label} for {other.label}"
    is_setting = lead.type in ("concept", "metric") and other.type in ("task", "technique")
    return f"{lead.label} {'in' if is_setting else 'and'} {other.label}"


def _with_setting(phrase: str, subjects: Sequence[Node]) -> str:
    """A short phrase, followed by the task or the models that it is for."""
    if {"for", "in"}.isdisjoint(words := phrase.split()) and len(words) < MAX_TITLE_WORDS / 2:
        for node in subjects[:3]:
            is_setting = node.type == "task" or node.label.endswith(("models", "networks"))
            if (
                is_setting
                and not _says(phrase, node)
                and len(f"{phrase} {node.label}".split()) < MAX_TITLE_WORDS
            ):
                return f"{phrase} for {node.label}"
    return phrase


def _says(phrase: str, node: Node) -> bool:
    """Whether a phrase holds most words of one of a node's names."""
    said = set(words_of(phrase))
    names = (set(words_of(name)) - SMALL_WORDS for name in (node.label, *node.other_names))
    return any(2 * len(words & said) > len(words) for words in names)


def _without_praise(phrase: str) -> str:
    words = phrase.split()
    while words and words[0].lower().rstrip(",") in _PRAISE:
        del words[0]
    return " ".join(words)


def _clip(text: str) -> str:
    """A text's first clause that is long enough for a title, cut at a word that can end one."""
    ends = (end.start() for end in _CLAUSE_END.finditer(text) if text.count(" ", 0, end.start()) > 2)
    words = text[: next(ends, None)].split()
    if len(words) > MAX_TITLE_WORDS:
        joints = [i for i in range(4, MAX_TITLE_WORDS + 1) if words[i] in SMALL_WORDS]
        words = words[: max(joints, default=MAX_TITLE_WORDS)]
    while words and words[-1].lower() in SMALL_WORDS:
        words.pop()
    return _LOOSE_END.sub("", " ".join(words))[:MAX_TITLE_LETTERS].rstrip(".,;: ")
