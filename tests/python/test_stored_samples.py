"""What a release stored must open whole. Never change a sample: add one for a new version."""

import pickle

import hoshi


def test_a_record_keeps_the_terms_that_sgf_has_no_property_for(root):
    private, katago = hoshi.parse_sgf((root / "tests/samples/record-2.sgf").read_bytes())
    assert private == hoshi.Record(
        size=5,
        rules="chinese",
        tax="all",
        button=True,
        compensation="n-1",
        komi=0.5,
        handicap=2,
        server="KGS",
        setup=(("black", "D4"), ("black", "B2")),
        to_move="white",
        moves=(("white", "C3"), ("black", "pass"), ("white", "pass")),
    )
    assert katago == hoshi.Record(
        size=5,
        rules="japanese",
        compensation="n-from-1",
        katago=True,
        friendly_pass=True,
        komi=6.5,
        moves=(("black", "C3"),),
    )
    assert private.warnings == katago.warnings == ()


def test_the_pickles_of_a_network_and_of_weights_open(root):
    network, weights = pickle.loads((root / "tests/samples/models-1.pickle").read_bytes())
    assert network.name == hoshi.Network().name
    stored = hoshi.PolicyWeights(root / "tests/samples/weights-2/weights.txt")
    assert weights.name == stored.name != "built-in"
