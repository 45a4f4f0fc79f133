"""What users may rely on. Additions pass these tests; changing or dropping a part fails them."""

import inspect
import re
from operator import attrgetter
from pathlib import Path

import click
import pytest

import kg
from kg.cli import main
from kg.export import EXPORT_FORMATS
from kg.query import packaged_queries
from kg.serve.app import create_app
from kg.sources import FORMATS

DOCS = Path(__file__).resolve().parents[1] / "docs"
MANUAL = "".join(page.read_text("utf-8") for page in sorted(DOCS.glob("*.md")))

NAMES = """build Graph Report Paper Entity KnowledgeGraph Evidence Hit Related Reviewer DraftEntity
    PaperProfile EntityProfile QueryResult KgError errors SAMPLE_PAPERS"""
ERRORS = """InputError FetchError ModelError LibraryError NoGraphError GraphBusyError CorrectionsError
    NotFoundError QueryError QueryTimeoutError ExportError ClusterError ServerError"""
#: The lambdas are never called: they only spell out parameters and defaults.
SIGNATURES = {
    "build": lambda inputs=None, graph=None, *, format=None, columns=None, strict=False, base_iri=None,
        model=None, min_confidence=None, abstracts=None, relayout=False, threads=None, scheduler=None,
        progress=None: ...,
    "Graph": lambda folder=None: ...,
    "Graph.paper": lambda self, reference: ...,
    "Graph.papers_about": lambda self, name, *others: ...,
    "Graph.find": lambda self, name: ...,
    "Graph.evidence": lambda self, of=None: ...,
    "Graph.show": lambda self, name: ...,
    "Graph.search": lambda self, text, *, top=None: ...,
    "Graph.query": lambda self, text, /, *, timeout=None, **parameters: ...,
    "Graph.related": lambda self, paper=None, *, text=None, top=10: ...,
    "Graph.reviewers": lambda self, paper=None, *, text=None, authors=(), top=10: ...,
    "Graph.entities_in": lambda self, text: ...,
    "Graph.network": lambda self, name, *others: ...,
    "Graph.export": lambda self, format, path, *, papers=None: ...,
    "Graph.to_bibtex": lambda self, papers=None: ...,
    "Graph.to_networkx": lambda self: ...,
    "Graph.to_rdflib": lambda self: ...,
    "Graph.validate": lambda self: ...,
    "Graph.remove": lambda self, *papers, progress=None: ...,
    "QueryResult.serialize": lambda self, format: ...,
    "QueryResult.to_pandas": lambda self: ...,
}  # fmt: skip
ATTRIBUTES = {
    "Graph": "papers entities records path page_path settings generation report positions vectors",
    "QueryResult": "variables rows warnings __iter__ __len__ __getitem__ __bool__",
    "Report": """read duplicates added changed removed title_only untitled broken passed_over extracted
        rewritten totals""",
    "KnowledgeGraph": "papers entities edges claims lineage related themes",
    "Paper": """id title abstract authors year venue url doi arxiv_id openreview_id code_urls fields other_ids
        title_is_made_up text""",
    "Entity": "id label type other_names broader generic introduced_in",
    "Evidence": "paper title year role entity label type confidence forms sentence corrected",
    "Hit": "kind id label matched year venue papers",
    "Related": "id title score shared",
    "Reviewer": "name identifier score papers",
    "DraftEntity": "id label type role",
    "PaperProfile": """id other_ids title title_is_made_up authors year venue url doi code_urls fields
        abstract contribution result themes builds_on built_on_by edges related""",
    "EntityProfile": "id label type other_names broader narrower introduced_in edges",
}
FLAGS = {
    "kg": "--version",
    "kg demo": "-g --graph",
    "kg build": """-g --graph --format --column --strict --base-iri --model --min-confidence --abstracts
        --no-abstracts --relayout --threads --scheduler""",
    "kg view": "-g --graph -o --output",
    "kg search": "-g --graph --top --json",
    "kg show": "-g --graph --top --json",
    "kg related": "-g --graph --top --text --text-file --reviewers --author --json --bibtex",
    "kg query": "-g --graph -p --param -f --format --timeout --list --show",
    "kg serve": "-g --graph --port --timeout --open",
    "kg export": "-g --graph -f --format -o --output --paper --about",
    "kg fetch arxiv": "-g --graph -o --output --limit --api-url --newest",
    "kg fetch openalex": "-g --graph -o --output --limit --api-url --filter",
    "kg fetch openreview": "-g --graph -o --output --limit --api-url --v1",
    "kg fetch semantic-scholar": "-g --graph -o --output --limit --api-url --year --venue",
    "kg remove": "-g --graph",
    "kg validate": "-g --graph --all",
}
ROUTES = {"GET /", "GET /sparql", "POST /sparql", "GET /api/status", "GET /api/queries", "POST /api/related"}
INPUT_FORMATS = "jsonl json bibtex ris csv tsv xlsx wos nbib endnote xml markdown text pdf"
EXPORTS = "turtle ntriples jsonld graphml gexf neo4j csv xlsx bibtex"
QUERIES = """authors-on-topic builds-on comparisons datasets-and-metrics entities-by-column evidence origin
    overview papers-on-topic papers-with-code proposals subtopics technique-on-dataset themes top-entities
    topic-by-year trends"""


def commands_under(command, name):
    yield name, command
    for child in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from commands_under(command.get_command(None, child), f"{name} {child}")


COMMANDS = dict(commands_under(main, "kg"))


def options_of(name):
    return [parameter for parameter in COMMANDS[name].params if isinstance(parameter, click.Option)]


def missing(wanted, present):
    return [name for name in wanted.split() if name not in present]


def test_public_names_stay_and_resolve():
    assert missing(NAMES, kg.__all__) == []
    assert all(getattr(kg, name) for name in kg.__all__)
    assert not hasattr(kg, "nothing")
    assert all(issubclass(getattr(kg.errors, name), kg.KgError) for name in ERRORS.split())


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_call_that_worked_still_works(name):
    pinned = inspect.signature(SIGNATURES[name]).parameters
    actual = inspect.signature(attrgetter(name)(kg)).parameters
    assert all(pinned[key].kind == actual[key].kind for key in pinned)
    assert all(pinned[key].default == actual[key].default for key in pinned)
    by_position = [key for key, old in pinned.items() if old.kind <= old.VAR_POSITIONAL]
    assert list(actual)[: len(by_position)] == by_position
    added = [new for key, new in actual.items() if key not in pinned]
    assert all(new.default is not new.empty or new.kind == new.VAR_KEYWORD for new in added)


@pytest.mark.parametrize("name", ATTRIBUTES)
def test_attributes_stay(name):
    assert missing(ATTRIBUTES[name], dir(getattr(kg, name))) == []


def test_the_python_page_names_all_that_is_public():
    quoted = re.findall(r"`(\w+)", (DOCS / "python.md").read_text("utf-8"))
    methods = [name.removeprefix("Graph.") for name in SIGNATURES if name.startswith("Graph.")]
    assert missing(" ".join([*kg.__all__, *methods, ATTRIBUTES["Graph"]]), quoted) == []


@pytest.mark.parametrize("name", FLAGS)
def test_commands_keep_their_flags(name):
    flags = [flag for option in options_of(name) for flag in (*option.opts, *option.secondary_opts)]
    assert missing(FLAGS[name], flags) == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_flag_has_help_and_the_command_is_in_the_docs(name):
    assert COMMANDS[name].help
    assert [option.name for option in options_of(name) if not option.help] == []
    assert re.search(rf"\b{name}\b", MANUAL)


@pytest.mark.parametrize(
    ("pinned", "names"),
    [(INPUT_FORMATS, FORMATS), (EXPORTS, EXPORT_FORMATS), (QUERIES, packaged_queries())],
    ids=["inputs", "exports", "queries"],
)
def test_formats_and_packaged_queries_stay_and_are_in_the_docs(pinned, names):
    assert missing(pinned, names) == []
    assert [name for name in names if f"`{name}`" not in MANUAL] == []


def test_routes_stay():
    rules = create_app(live=None).url_map.iter_rules()
    assert ROUTES - {f"{method} {rule.rule}" for rule in rules for method in rule.methods} == set()
