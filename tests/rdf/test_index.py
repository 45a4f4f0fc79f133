from kg.rdf import index


def test_a_large_graph_loaded_in_batches_holds_every_triple(demo_graph, tmp_path, monkeypatch):
    monkeypatch.setattr(index, "LOADED_ALONE_FROM", 0)
    monkeypatch.setattr(index, "TRIPLES_AT_A_TIME", 2000)
    index.build_index(demo_graph, tmp_path / "index")
    assert set(index.open_store(tmp_path / "index")) == set(index.open_store(demo_graph))
