import json
import logging
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from kg.errors import FetchError
from kg.fetch.client import Service

SERVICE = Service("Example", "", 0, "OPENALEX_API_KEY", key_parameter="api_key")


def get(server, *answers, service=SERVICE):
    server.answers += answers
    with server.client(service) as client:
        return client.get("/works", {}, json.loads)


def test_passing_failures_are_retried_with_growing_waits(server):
    assert get(server, (503, "", {}), None, "<html>", [1]) == [1]
    assert server.waits == [2, 4, 8]


def test_retry_after_is_kept_as_seconds_and_as_a_date(server):
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=200), usegmt=True)
    get(server, (429, "", {"Retry-After": "17"}), (429, "", {"Retry-After": date}), [])
    assert server.waits == [17, pytest.approx(200, abs=30)]


def test_a_wait_of_hours_ends_the_fetch_at_once(server):
    with pytest.raises(FetchError, match=r"asks to wait 5\.0 hours.*OPENALEX_API_KEY"):
        get(server, (429, "", {"Retry-After": "18000"}))
    assert server.waits == []


def test_a_service_that_keeps_failing_is_given_up(server):
    with pytest.raises(FetchError, match="500 Internal Server Error, 6 times in a row"):
        get(server, *[(500, "", {})] * 6)


def test_a_refusal_gives_the_services_reason_and_is_not_retried(server):
    with pytest.raises(FetchError, match=r"\(400: Unknown field: x\)"):
        get(server, (400, {"error": "Invalid filter", "message": "Unknown field: x"}, {}))


def test_the_key_is_sent_but_never_shown(server, monkeypatch, caplog):
    monkeypatch.setenv("OPENALEX_API_KEY", "s3cret")
    caplog.set_level(logging.DEBUG)
    with pytest.raises(FetchError, match="Check OPENALEX_API_KEY") as refusal:
        get(server, (503, "", {}), (401, {"message": "s3cret is wrong"}, {}))
    assert server.requests[0].query == {"api_key": "s3cret"}
    assert "s3cret" not in f"{refusal.value} {caplog.text}"


def test_a_redirect_is_not_followed(server):
    with pytest.raises(FetchError, match="302"):
        get(server, (302, "", {"Location": f"{server.url}/elsewhere"}))
    assert len(server.requests) == 1
