import gc
import random
import shutil
import sys

import pandas as pd
import pytest
from msgspec.structs import replace

import kg
from kg.errors import CorrectionsError, InputError, ModelError, NoGraphError, NotFoundError
from kg.extract.model_folder import PACKAGED_MODEL
from kg.filenames import CORRECTIONS_FILE
from kg.link import corrections_template
from kg.records import Settings

BERT = "devlin2019-bert"
BAN = '[[ban]]\nnames = ["SQuAD"]\n'


def test_a_second_build_adds_papers_and_extracts_only_those(small_graph, sample_rows):
    report = kg.build(sample_rows[6:10], small_graph).report
    assert set(report.added) == {row["id"] for row in sample_rows[8:10]}
    assert (report.read, report.changed, report.extracted, report.totals.papers) == (4, (), 2, 10)


def test_a_changed_record_updates_its_paper(small_graph, sample_rows):
    graph = kg.build(sample_rows[6] | {"abstract": "We evaluate on CIFAR-10."}, small_graph)
    assert (graph.report.changed, graph.report.added, graph.report.extracted) == ((BERT,), (), 1)
    assert graph.paper(BERT).abstract == "We evaluate on CIFAR-10."
    assert "SQuAD" not in {edge.label for edge in graph.evidence(BERT)}


def test_a_changed_year_needs_no_model_run(small_graph, sample_rows):
    report = kg.build(sample_rows[6] | {"year": 2018}, small_graph).report
    assert (report.changed, report.extracted) == ((BERT,), 0)


def test_editing_a_file_without_ids_updates_its_papers(write_papers, tmp_path):
    for abstract in ("We study pruning of very large networks.", "We route tokens."):
        graph = kg.build(
            write_papers([{"title": "Sparse Networks", "abstract": abstract}]), tmp_path / "graph"
        )
    assert [paper.abstract for paper in graph.papers] == ["We route tokens."]


def test_the_same_input_again_is_neither_read_nor_written(small_graph, sample_rows, write_papers, turtle_of):
    file = write_papers(sample_rows[8:10])
    first, before, stages = kg.build(file, small_graph), turtle_of(small_graph), []
    again = kg.build(file, small_graph, progress=lambda stage, done, total: stages.append(stage))
    assert (stages, again.report.read, again.report.rewritten) == ([], 2, False)
    assert (again.generation, turtle_of(small_graph)) == (first.generation, before)


def test_a_known_file_is_read_again_once_its_papers_were_removed(small_graph, sample_rows, write_papers):
    file = write_papers(sample_rows[8:10])
    kg.build(file, small_graph).remove(sample_rows[8]["id"])
    assert kg.build(file, small_graph).report.added == (sample_rows[8]["id"],)


def test_a_new_file_in_a_known_folder_is_found_and_the_graph_inside_it_is_not(
    sample_rows, write_papers, tmp_path
):
    write_papers(sample_rows[:2])
    kg.build(tmp_path, tmp_path / "graph")
    assert not kg.build(tmp_path, tmp_path / "graph").report.rewritten
    write_papers(sample_rows[2:3], "more.jsonl")
    report = kg.build(tmp_path, tmp_path / "graph").report
    assert (report.totals.papers, report.passed_over) == (3, ())


def test_the_turtle_depends_on_neither_order_nor_threads_nor_history(
    small_graph, sample_rows, turtle_of, tmp_path
):
    rows = sample_rows[:16]
    kg.build(rows[8:], small_graph)
    kg.build(rows, tmp_path / "one", threads=1)
    kg.build(random.Random(0).sample(rows, len(rows)), tmp_path / "two", threads=2)
    assert turtle_of(tmp_path / "one") == turtle_of(tmp_path / "two") == turtle_of(small_graph)


def test_adding_papers_and_removing_them_restores_the_turtle(small_graph, sample_rows, turtle_of):
    before, (one, two, three) = turtle_of(small_graph), sample_rows[20:23]
    graph = kg.build([one, two, three | {"id": BERT}], small_graph)
    assert BERT not in graph.records.papers
    report = graph.remove(one["id"], two["url"], three["title"])
    assert (report.totals.papers, len(graph.papers), turtle_of(small_graph)) == (8, 8, before)


def test_removal_takes_every_record_of_a_paper_or_nothing(small_graph, sample_rows):
    graph = kg.build(sample_rows[6] | {"id": "copy"}, small_graph)
    assert (graph.report.added, graph.report.totals.papers) == ((), 8)
    with pytest.raises(NotFoundError):
        graph.remove("copy", "no such paper")
    assert len(kg.Graph(small_graph).papers) == 8
    assert graph.remove("copy").totals.papers == 7


def test_a_graph_can_be_emptied_and_filled_again(small_graph, sample_rows):
    graph = kg.Graph(small_graph)
    assert graph.remove(*graph.records.papers).totals.edges == 0
    assert not graph.query("ASK { ?paper a kg:Paper }")
    assert kg.build(sample_rows[0], small_graph).report.totals.papers == 1


def test_an_untitled_paper_is_removed_by_its_made_up_title(small_graph, sample_rows):
    graph = kg.build({"abstract": sample_rows[13]["abstract"]}, small_graph)
    [id] = graph.report.added
    assert graph.remove(graph.paper(id).title).removed == (id,)


def test_a_dataframe_gives_the_same_graph_as_dicts(small_graph, sample_rows, turtle_of, tmp_path):
    frame = pd.DataFrame(sample_rows[:8]).rename(columns={"abstract": "blurb"})
    kg.build(frame, tmp_path / "frame", columns={"abstract": "blurb"})
    assert turtle_of(tmp_path / "frame") == turtle_of(small_graph)


def test_broken_records_are_reported_and_the_rest_go_in_unless_strict(small_graph, write_papers, turtle_of):
    file, before = (
        write_papers([{"title": "Only a Title Here"}, {"abstract": "No abstract available"}]),
        turtle_of(small_graph),
    )
    file.write_text(file.read_text() + "{broken\n")
    with pytest.raises(InputError, match="Nothing was changed"):
        kg.build(file, small_graph, strict=True)
    assert turtle_of(small_graph) == before
    for _ in "read", "remembered":
        report = kg.build(file, small_graph).report
        assert (report.read, report.title_only, len(report.broken), report.totals.papers) == (1, 1, 2, 9)
    with pytest.raises(InputError):
        kg.build(file, small_graph, strict=True)


@pytest.mark.parametrize("inputs", ["no such file", "", [], [{}], [42], 42, pd.DataFrame()])
def test_bad_input_leaves_no_folder_behind(inputs, tmp_path):
    with pytest.raises(InputError):
        kg.build(inputs, tmp_path / "deep" / "graph")
    assert list(tmp_path.iterdir()) == []
    assert gc.isenabled()


def test_rebuilding_needs_a_graph(tmp_path):
    with pytest.raises(NoGraphError):
        kg.build(graph=tmp_path / "graph")
    assert list(tmp_path.iterdir()) == []


def test_settings_are_remembered_until_set_to_default(small_graph, sample_rows, turtle_of):
    before = turtle_of(small_graph)
    kg.build(graph=small_graph, base_iri="https://lab.example/kg", min_confidence=0.9, abstracts=False)
    graph = kg.build(sample_rows[:8], small_graph)
    assert graph.settings == Settings(base_iri="https://lab.example/kg/", min_confidence=0.9, abstracts=False)
    assert min(edge.confidence for edge in graph.records.edges) >= 0.9
    assert b"https://lab.example/kg/" in turtle_of(small_graph)[0]
    graph = kg.build(graph=small_graph, base_iri="default", min_confidence="default", abstracts=True)
    assert (graph.settings, graph.report.extracted, turtle_of(small_graph)) == (Settings(), 0, before)


def test_a_setting_never_given_follows_the_release(small_graph, monkeypatch):
    from kg.api import updating

    class Later(Settings, frozen=True, kw_only=True):
        min_confidence: float = 0.8

    monkeypatch.setattr("kg.api.settings.Settings", Later)
    monkeypatch.setattr(updating, "release_stamp", lambda: "later")
    assert kg.build(graph=small_graph).settings == replace(Settings(), min_confidence=0.8)


@pytest.mark.parametrize(
    "setting",
    [
        {"base_iri": "not an iri"},
        {"min_confidence": 2},
        {"min_confidence": float("nan")},
        {"model": "nowhere"},
        {"threads": 0},
    ],
)
def test_a_bad_setting_is_refused_and_not_remembered(small_graph, setting):
    with pytest.raises(kg.KgError):
        kg.build(graph=small_graph, **setting)
    assert not kg.build(graph=small_graph).report.rewritten


def test_another_model_extracts_again_and_the_way_back_is_free(small_graph, turtle_of, tmp_path):
    before, model = turtle_of(small_graph), shutil.copytree(PACKAGED_MODEL, tmp_path / "model")
    (model / "config.json").write_bytes((model / "config.json").read_bytes() + b"\n")
    assert kg.build(graph=small_graph, model=model).report.extracted == 8
    shutil.rmtree(model)
    with pytest.raises(ModelError, match="--model default"):
        kg.build(graph=small_graph)
    assert kg.build(graph=small_graph, model="default").report.extracted == 0
    assert turtle_of(small_graph) == before


def test_corrections_apply_without_the_model_and_are_never_overwritten(small_graph):
    file, before = small_graph / CORRECTIONS_FILE, kg.Graph(small_graph)
    assert file.read_text("utf-8") == corrections_template()
    assert "SQuAD" in {entity.label for entity in before.entities}
    file.write_text(BAN)
    graph = kg.build(graph=small_graph)
    assert "SQuAD" not in {entity.label for entity in graph.entities}
    assert (graph.report.extracted, graph.positions, file.read_text()) == (
        0,
        before.positions,
        BAN,
    )


def test_a_mistake_in_the_corrections_leaves_the_graph_as_it_was(small_graph, sample_rows, turtle_of):
    before = turtle_of(small_graph)
    (small_graph / CORRECTIONS_FILE).write_text("this is no rule\n")
    with pytest.raises(CorrectionsError):
        kg.build(sample_rows[9], small_graph)
    (small_graph / CORRECTIONS_FILE).unlink()
    assert kg.build(graph=small_graph).report.totals.papers == 8
    assert turtle_of(small_graph) == before


def test_papers_keep_their_places_until_a_relayout(small_graph, sample_rows, tmp_path):
    before = kg.Graph(small_graph).positions
    assert kg.build(sample_rows[50:54], small_graph).positions.items() > before.items()
    fresh = kg.build(sample_rows[:8] + sample_rows[50:54], tmp_path / "fresh")
    assert kg.build(graph=small_graph, relayout=True).positions == fresh.positions


def test_the_map_is_drawn_afresh_when_most_papers_are_new(small_graph, sample_rows, tmp_path):
    assert (
        kg.build(sample_rows[:20], small_graph).positions
        == kg.build(sample_rows[:20], tmp_path / "new").positions
    )


def test_the_seeds_join_their_titled_records(shared, tmp_path):
    from kg.clean import clean_record
    from kg.library import derive_papers
    from kg.sources import read_papers

    def derived(*names):
        return derive_papers(map(clean_record, read_papers([shared / "corpus" / name for name in names])))

    conference, both = derived("iclr-2024.jsonl"), derived("seeds", "iclr-2024.jsonl")
    assert (len(derived("seeds")), len(both)) == (57, 2260)
    assert {id: paper.text for id, (paper, _) in both.items()} == {
        id: paper.text for id, (paper, _) in conference.items()
    }


def test_odd_values_survive_the_library(small_graph):
    odd = {"big": 10**30, "low": -(2**63) - 1, "nan": float("nan"), "inf": float("inf"), "half": "a\ud800b"}
    kg.build({"id": "odd\ud800", "title": "Odd Values", "whole": 8.0, "yes": True, **odd}, small_graph)
    fields = dict(kg.build(graph=small_graph, relayout=True).paper("Odd Values").fields)
    assert (str(fields["big"]), fields["whole"], fields["yes"]) == (str(10**30), 8, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_file_names_need_not_be_valid_text(sample_rows, write_papers, tmp_path):
    write_papers(sample_rows[:1], "caf\udce9.jsonl")
    (tmp_path / "caf\udce9.png").write_bytes(b"\x89PNG\r\n\x1a\n\x00")
    report = kg.build(tmp_path, tmp_path / "graph").report
    assert (report.totals.papers, len(report.passed_over)) == (1, 1)


@pytest.mark.parametrize("nothing", [[], pd.DataFrame()])
def test_an_empty_batch_adds_nothing_and_says_so(small_graph, nothing, caplog):
    report = kg.build(nothing, small_graph, min_confidence=0.9).report
    assert (report.added, report.totals.papers, kg.Graph(small_graph).settings.min_confidence) == ((), 8, 0.9)
    assert "no paper is added" in caplog.text


def test_an_empty_name_is_not_the_current_folder(small_graph, write_papers, sample_rows, monkeypatch):
    monkeypatch.chdir(write_papers(sample_rows[8:9]).parent)
    with pytest.raises(InputError, match="name is empty"):
        kg.build("", small_graph)
