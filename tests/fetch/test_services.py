import pytest

from kg.errors import FetchError
from kg.fetch import arxiv, openalex, openreview, semantic_scholar


def feed(total, *ids):
    entries = "".join(f"<entry><id>http://arxiv.org/abs/{id}v1</id><title>T</title></entry>" for id in ids)
    return f"<feed><totalResults>{total}</totalResults>{entries}</feed>"


def fetch(server, service, search, *arguments, **options):
    with server.client(service.SERVICE) as client:
        return [row for page in search(client, *arguments, **options) for row in page.rows]


def asked(server, name):
    return [request.query.get(name) for request in server.requests]


def test_arxiv_pages_by_offset_keeps_its_pace_and_retries_an_empty_page(server):
    server.answers += [feed(3, "2101.00001", "2101.00002"), feed(0), feed(3, "2101.00003")]
    assert len(fetch(server, arxiv, arxiv.search, "seal counts", 10)) == 3
    assert asked(server, "start") == ["0", "2", "2"]
    assert asked(server, "search_query")[0] == "all:seal AND all:counts"
    assert 0 < server.waits[0] <= 3


@pytest.mark.parametrize(
    ("words", "query"),
    [
        ("cat:cs.LG AND ti:seal", "cat:cs.LG AND ti:seal"),
        ("(seal OR whale) song", "(all:seal OR all:whale) AND all:song"),
    ],
)
def test_arxiv_operators_are_kept(words, query):
    assert arxiv.as_query(words) == query


@pytest.mark.parametrize("status", [200, 400])
def test_an_arxiv_error_entry_is_an_error_and_no_paper(status, server):
    entry = (
        "<entry><id>http://arxiv.org/api/errors#x</id><title>Error</title><summary>bad id</summary></entry>"
    )
    server.answers.append((status, f"<feed>{entry}</feed>", {}))
    with pytest.raises(FetchError, match="bad id"):
        fetch(server, arxiv, arxiv.search, "x", 10)


def test_arxiv_ids_are_known_in_any_spelling_and_unknown_ones_are_named(server, caplog):
    ids = arxiv.ids_in(["arXiv:2101.00001v3,", "https://arxiv.org/pdf/2101.00002.pdf", "hep-th/9901001"])
    server.answers.append(feed(2, "2101.00001", "hep-th/9901001"))
    assert len(fetch(server, arxiv, arxiv.by_ids, ids)) == 2
    assert asked(server, "id_list") == ["2101.00001,2101.00002,hep-th/9901001"]
    assert "arXiv has no paper 2101.00002." in caplog.text
    assert arxiv.ids_in(["seals", "2101.00001"]) == []


def test_openalex_follows_its_cursor_up_to_the_limit(server):
    server.answers += [{"meta": {"count": 900, "next_cursor": name}, "results": [{}] * 100} for name in "ab"]
    assert len(fetch(server, openalex, openalex.search, "seals", 150, filter="type:article")) == 150
    assert (asked(server, "cursor"), asked(server, "per_page")) == (["*", "a"], ["100", "100"])


def test_semantic_scholar_ranks_a_small_search_and_sends_its_key_as_a_header(server, monkeypatch):
    monkeypatch.setenv("S2_API_KEY", "k")
    server.answers += [{"total": 101, "next": 100, "data": [{}] * 100}, {"total": 101, "data": [{}]}]
    assert len(fetch(server, semantic_scholar, semantic_scholar.search, "seals", 1000)) == 101
    assert asked(server, "offset") == ["0", "100"]
    assert (server.requests[0].path, server.requests[0].headers["x-api-key"]) == ("/paper/search", "k")


def test_semantic_scholar_goes_by_token_past_a_thousand(server):
    server.answers += [{"total": 2, "token": "t", "data": [{}]}, {"total": 2, "token": None, "data": [{}]}]
    assert len(fetch(server, semantic_scholar, semantic_scholar.search, "seals", 5000)) == 2
    assert (server.requests[0].path, asked(server, "token")) == ("/paper/search/bulk", [None, "t"])


def test_openreview_pages_a_thousand_at_a_time_with_its_token(server, monkeypatch):
    monkeypatch.setenv("OPENREVIEW_TOKEN", "t")
    server.answers += [{"notes": [{}] * 1000}, {"notes": [{}]}]
    assert len(fetch(server, openreview, openreview.venue, "Fauna.cc/2024/Conference", 5000)) == 1001
    assert (asked(server, "offset"), asked(server, "content.venueid")[0]) == (
        ["0", "1000"],
        "Fauna.cc/2024/Conference",
    )
    assert server.requests[0].headers["Authorization"] == "Bearer t"


def test_openreview_without_a_token_says_where_to_put_one(server):
    server.answers.append((403, {"name": "ChallengeRequiredError", "message": "Challenge required"}, {}))
    with pytest.raises(FetchError, match=r"Challenge required.*Put your key in OPENREVIEW_TOKEN"):
        fetch(server, openreview, openreview.venue, "Fauna.cc/2024/Conference", 10)
