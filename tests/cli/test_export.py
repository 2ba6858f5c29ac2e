"""hoshi export: what the arrays and the chunks hold."""

import ast
import csv
import gzip
import json
import re
import zipfile

import pytest

np = pytest.importorskip("numpy")

LAYOUTS = ["alphago-zero", "pgx", "openspiel", "leela-zero", "hoshi"]
WALLS = "SZ[5:2]KM[0.5]AB[ca][cb]AW[da][db]"


def load(folder, pattern="*.npz"):
    """The arrays of all the shards, with the planes unpacked."""
    shape = json.loads((folder / "manifest.json").read_text())["settings"]["shape"]
    shards = [np.load(path) for path in sorted(folder.glob(pattern))]
    data = {key: np.concatenate([shard[key] for shard in shards]) for key in shards[0]}
    data["planes"] = np.unpackbits(data["planes"], axis=1, count=np.prod(shape)).reshape(-1, *shape)
    return data


def export(hoshi, sgf, *options, out="data"):
    (hoshi.folder / "in.sgf").write_text(sgf)
    hoshi.json("export", "in.sgf", "--out", out, *options)
    return load(hoshi.folder / out)


def random_games(hoshi, size, count, *options):
    hoshi.json("playout", "--size", size, "--games", count, "--sgf-dir", "games", *options)
    return [path.read_text() for path in sorted((hoshi.folder / "games").glob("*.sgf"))]


def test_values_are_from_the_movers_side(hoshi):
    data = export(hoshi, f"(;{WALLS}RE[B+1.5];B[aa];W[];B[])", "--layout", "openspiel")
    assert data["policy"].argmax(1).tolist() == [5, 10, 10]
    assert data["played"].tolist() == [5, 10, 10]
    assert np.isnan(data["value"]).all()
    assert data["policy"].sum(1).tolist() == [1, 1, 1]
    assert data["legal"][1].tolist() == [1, 1, 0, 0, 1, 0, 1, 0, 0, 1, 1]
    assert data["result"].tolist() == [1, -1, 1]
    assert data["score"].tolist() == [1.5, -1.5, 1.5]
    assert data["komi"].tolist() == [-0.5, 0.5, -0.5]
    assert data["ownership"][0].tolist() == [1, 1, 1, -1, -1] * 2
    assert data["ownership"][1].tolist() == [-1, -1, -1, 1, 1] * 2
    assert data["to_move"].tolist() == [0, 1, 0]
    assert data["move"].tolist() == [0, 1, 2]


@pytest.mark.parametrize(
    ("ending", "options", "known"),
    [
        ("RE[B+R];B[]", [], "result"),
        (";B[];W[]", [], ""),
        ("RE[Void];B[]", [], ""),
        ("RE[0];B[]", [], "result score"),
        ("RE[B+1.5];W[aa]", [], "result score"),
        ("RE[B+1.5];W[aa]TB[aa][ab][ba][bb]", [], "result score ownership"),
        ("RE[B+1.5];W[aa]", ["--dead", "auto", "--komi", 3.5], "result score"),
    ],
)
def test_what_a_record_does_not_tell_is_nan(hoshi, ending, options, known):
    sgf = f"(;{WALLS}{ending})"
    data = export(hoshi, sgf, *options, "--label-policy", "none")
    for key in ("result", "score", "ownership"):
        assert (np.isnan(data[key]) != (key in known)).all(), key
    assert not data["estimated"].any()

    filled = export(hoshi, sgf, *options, out="filled")
    assert not np.isnan(filled["ownership"]).any()
    assert (filled["estimated"] == (0 if "ownership" in known else 4)).all()
    np.testing.assert_array_equal(filled["score"], data["score"])


def test_a_network_labels_each_position_for_its_mover(hoshi):
    sgf = "(;SZ[9]KM[0.5]RE[W+R]AB[fa:fi][ca:ci]AW[ga:gi]AW[ib][id][if][ih];W[];B[];B[])"
    data = export(hoshi, sgf, "--label-policy", "network")
    assert (data["estimated"] == 7).all()
    for labels in (data["result"], data["score"], data["ownership"][:, 0]):
        assert np.sign(labels).tolist() == [-1, 1, 1]


def test_the_report_gives_the_known_share_of_each_label_also_when_resumed(hoshi):
    endings = ["RE[B+1.5];B[aa];W[];B[]", "RE[B+R];B[aa]", ";B[aa];W[]", "RE[B+9.5];B[aa];W[]"]
    (hoshi.folder / "in.sgf").write_text("".join(f"(;{WALLS}{ending})" for ending in endings))
    command = ["export", "in.sgf", "--out", "data", "--games-per-shard", 2, "--symmetries"]
    command += ["--label-policy", "none"]
    known = {"result": 6 / 8, "score": 5 / 8, "ownership": 3 / 8}
    assert hoshi.json(*command)["known"] == known
    (hoshi.folder / "data/train-00001.npz").unlink()
    assert hoshi.json(*command)["known"] == known
    assert "a result: 75%, a score: 62.5%, ownership: 37.5%" in hoshi.run(*command).stdout


@pytest.mark.parametrize(
    ("result", "charset", "header", "is_kept"),
    [
        ("黑中盘胜", "gbk", "", False),
        ("黑中盘胜", "gbk", "CA[ISO-8859-1]", False),
        ("白中押し勝ち", "cp932", "CA[GBK]", False),
        ("B+1.5子", "gbk", "", False),
        ("B+R", "gbk", "KM[6目半]", False),
        ("B+R", "gbk", "RU[日本]", False),
        ("B+R 中盘", "gbk", "", True),
        ("黑中盘胜", "gbk", "CA[GBK]", True),
        ("打ち掛け", "utf-8", "", True),
    ],
)
def test_a_result_in_another_charset_is_not_stored_as_unknown(
    hoshi, result, charset, header, is_kept
):
    (hoshi.folder / "in.sgf").write_bytes(f"(;B[aa])(;{header}RE[{result}];B[aa])".encode(charset))
    report = hoshi.json("export", "in.sgf", "--out", "data")
    assert (report["games"], report["skipped_by_reason"]["undecodable"]) == (
        1 + is_kept,
        not is_kept,
    )


def test_the_table_of_sources_holds_only_text(hoshi):
    names = ['"a.sgf', "=b.sgf", "+c.sgf", "@d.sgf", 'e".sgf']
    for name in names:
        (hoshi.folder / name).write_text("(;B[aa])")
    hoshi.json("export", *names, "--out", "data", "--sources", "s.tsv")
    with (hoshi.folder / "s.tsv").open() as table:
        files = [row["file"] for row in csv.DictReader(table, delimiter="\t")]
    assert files == [f"./{name}" for name in names[:-1]] + names[-1:]


def test_estimated_dead_stones_count_when_they_give_the_recorded_score(hoshi):
    sgf = "(;SZ[9]KM[0.5]RE[B+8.5]AB[ea:ei][ca:ci]AW[fa:fi][ha:hi];W[aa])"
    assert (export(hoshi, sgf)["estimated"] == 4).all()
    owners = export(hoshi, sgf, "--dead", "auto", out="auto")["ownership"]
    assert owners[0].tolist() == ([-1] * 5 + [1] * 4) * 9


def test_colours_need_not_alternate_and_a_setup_begins_a_new_history(hoshi):
    data = export(hoshi, "(;SZ[3]HA[2];B[aa];B[cc];AE[aa];W[bb];B[aa])")
    assert data["to_move"].tolist() == [0, 0, 1, 0]
    assert data["handicap"].tolist() == [2] * 4
    counts = data["planes"][:, :4].sum((2, 3)).tolist()
    assert counts == [[0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0], [1, 1, 1, 0]]


@pytest.mark.parametrize("size", ["5", "6x3"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_symmetries_turn_every_array_alike(hoshi, layout, size):
    sgf = "".join(random_games(hoshi, size, 2, "--rules", "tromp-taylor"))
    plain = export(hoshi, sgf, "--layout", layout, out="plain")
    data = export(hoshi, sgf, "--layout", layout, "--symmetries")
    rows, columns, count = (5, 5, 8) if size == "5" else (3, 6, 4)
    assert len(data["game"]) == count * len(plain["game"])
    assert not np.isnan(plain["ownership"]).any()

    def boards(arrays, key):
        if key != "planes":
            return arrays[key][:, : rows * columns].reshape(-1, rows, columns)
        return np.moveaxis(arrays[key], -1, 1) if layout in LAYOUTS[:2] else arrays[key]

    for number in range(count):
        turned = {key: array[data["symmetry"] == number] for key, array in data.items()}
        for key in ("planes", "legal", "policy", "ownership"):
            expected = boards(plain, key).swapaxes(-1, -2) if number & 4 else boards(plain, key)
            expected = np.flip(expected, [axis for axis in (-1, -2) if number & -axis])
            assert (boards(turned, key) == expected).all(), (key, number)
        for key in ("result", "score", "komi", "game", "move", "to_move"):
            assert (turned[key] == plain[key]).all()
        assert (turned["played"] == turned["policy"].argmax(1)).all()
        assert (turned["policy"][:, -1] == plain["policy"][:, -1]).all()


def test_the_split_is_by_game_and_keeps_copies_together(hoshi):
    export(hoshi, "".join(random_games(hoshi, 5, 200)) * 2, "--validation", "25%")
    train, held = (set(load(hoshi.folder / "data", f"{s}*")["game"]) for s in ("train", "valid"))
    assert train | held == set(range(400))
    assert not train & held
    assert held == {(game + 200) % 400 for game in held}
    assert 60 < len(held) < 140


def test_games_that_cannot_be_used_are_counted_and_named(hoshi):
    games = ["(;SZ[4];B[aa])", "(;SZ[3];B[aa])", "(;SZ[3];B[aa];W[aa])", "(;SZ[3];B[zz])"]
    games += ["(;SZ[3])", "(;SZ[3]" + ";B[]" * 10_001 + ")", "(;SZ[3];B[bb])"]
    done = hoshi.run("export", "-", "--out", "data", "--json", input="".join(games))
    report = json.loads(done.stdout)
    assert (done.returncode, report["games"], report["positions"], report["skipped"]) == (
        0,
        2,
        2,
        5,
    )
    reasons = ["unreadable", "illegal", "other_size", "no_moves", "too_long"]
    others = ["no_winner", "other_rank", "other_result", "duplicate", "undecodable", "damaged"]
    assert report["skipped_by_reason"] == dict.fromkeys(reasons, 1) | dict.fromkeys(others, 0)
    assert "skipped -, game 3: occupied at move 2 (W A3)" in done.stderr
    assert load(hoshi.folder / "data")["game"].tolist() == [1, 6]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["absent.sgf"], "cannot read absent.sgf"),
        (["--size", 9], "no game can be exported"),
        (["--format", "leela-zero", "--size", 3], "19x19"),
        (["--format", "leela-zero", "--layout", "pgx"], "leela-zero layout"),
        (["--validation", "nan"], "--validation"),
        (["--shard", "2/2"], "2/2"),
    ],
)
def test_bad_input_writes_nothing(hoshi, options, message):
    (hoshi.folder / "in.sgf").write_text("(;SZ[3];B[aa])")
    assert message in hoshi.error("export", "in.sgf", *options, "--out", "data")
    assert not (hoshi.folder / "data").exists()


def test_members_follow_the_npy_format(hoshi):
    export(hoshi, "(;B[aa];W[bb];B[])")
    with zipfile.ZipFile(hoshi.folder / "data/train-00000.npz") as shard:
        for member in shard.infolist():
            raw = shard.read(member)
            start = 10 + int.from_bytes(raw[8:10], "little")
            assert (raw[:8], start % 64, raw[start - 1]) == (b"\x93NUMPY\1\0", 0, ord("\n"))
            header = ast.literal_eval(raw[10:start].decode("ascii"))
            assert list(header) == ["descr", "fortran_order", "shape"]
            size = np.prod(header["shape"]) * np.dtype(header["descr"]).itemsize
            assert (len(raw) - start, member.date_time) == (size, (1980, 1, 1, 0, 0, 0))


def test_chunks_hold_what_the_arrays_hold(hoshi):
    sgf = random_games(hoshi, 19, 1)[0]
    data = export(hoshi, sgf, "--layout", "leela-zero")
    (hoshi.folder / "draw.sgf").write_text("(;RE[0];B[aa])")
    report = hoshi.json("export", "in.sgf", "draw.sgf", "--out", "lz", "--format", "leela-zero")
    assert report["skipped_by_reason"]["no_winner"] == 1
    lines = gzip.decompress((hoshi.folder / "lz/train-00000.gz").read_bytes()).decode().splitlines()
    assert len(lines) == 19 * len(data["game"])
    for row, planes in enumerate(data["planes"].reshape(-1, 18, 361)):
        stones = [
            np.packbits(plane[:360]).tobytes().hex() + str(plane[360]) for plane in planes[:16]
        ]
        policy = " ".join(f"{share:g}" for share in data["policy"][row])
        expected = [*stones, str(data["to_move"][row]), policy, f"{data['result'][row]:g}"]
        assert lines[19 * row : 19 * row + 19] == expected
    assert hoshi.json("dataset", "check", "lz")["ok"]


def test_real_records_give_a_row_for_each_move_that_check_accepts(hoshi, shared):
    records = shared / "corpus/records"
    lines = map(json.loads, hoshi.run("check", records, "--json").stdout.splitlines())
    moves = {n: line["moves"] for n, line in enumerate(lines) if line.get("verdict") == "legal"}
    report = hoshi.json("export", records, "--out", "data", "--layout", "openspiel")
    data = load(hoshi.folder / "data")
    games, rows = np.unique(data["game"], return_counts=True)
    assert len(games) == report["games"] > 100
    assert [moves[game] for game in games] == rows.tolist()
    assert data["legal"][data["policy"] == 1].all()


def points_played(sgf):
    """The column and the row from the top of each move, or None."""
    found = re.findall(r";[BW]\[(\w*)\]", sgf)
    return [(ord(move[0]) - ord("a"), ord(move[1]) - ord("a")) if move else None for move in found]


def peer_games(hoshi, size, count, layout):
    """Games without a repetition, exported under the simple ko that the peers' masks know."""
    games = random_games(hoshi, size, count)
    data = export(hoshi, "".join(games), "--layout", layout, "--ko", "simple")
    for number, sgf in enumerate(games):
        yield points_played(sgf), {key: data[key][data["game"] == number] for key in data}


@pytest.mark.parametrize(("size", "count"), [(9, 10), (19, 2)])
def test_planes_and_masks_equal_those_of_openspiel(hoshi, size, count):
    pyspiel = pytest.importorskip("pyspiel")
    game = pyspiel.load_game("go", {"board_size": size, "komi": 7.5})
    for points, data in peer_games(hoshi, size, count, "openspiel"):
        state = game.new_initial_state()
        for row, point in enumerate(points):
            assert data["planes"][row].ravel().tolist() == state.observation_tensor()
            assert data["legal"][row].tolist() == state.legal_actions_mask()
            action = (size - 1 - point[1]) * size + point[0] if point else size * size
            assert data["policy"][row, action] == 1
            state.apply_action(action)
        assert state.returns()[0] == data["result"][0]


@pytest.mark.parametrize(("size", "count"), [(9, 10), (19, 2)])
def test_planes_and_masks_equal_those_of_pgx(hoshi, size, count):
    pgx, jax = pytest.importorskip("pgx"), pytest.importorskip("jax")
    env = pgx.make(f"go_{size}x{size}")
    step, start = jax.jit(env.step), jax.jit(env.init)(jax.random.PRNGKey(0))
    for points, data in peer_games(hoshi, size, count, "pgx"):
        state = start
        for row, point in enumerate(points):
            assert (data["planes"][row] == np.asarray(state.observation)).all()
            assert (data["legal"][row] == np.asarray(state.legal_action_mask)).all()
            action = point[1] * size + point[0] if point else size * size
            assert data["policy"][row, action] == 1
            state = step(state, action)
        assert np.asarray(state.rewards)[int(start.current_player)] == data["result"][0]
