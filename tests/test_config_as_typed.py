"""Configs as people type, paste and save them."""

import json
from pathlib import Path

import pytest
from snakemake.common.configfile import load_configfile

from sim.config import reading
from sim.config.loading import load, resolve
from sim.config.reading import check_for_snakemake
from sim.core.errors import UserError
from sim.core.values import read_whole

HOLDEM = "scenarios:\n  - name: mine\n    game: holdem\n"
PLAYER = "scenarios:\n  - name: mine\n    game: blackjack_player\n"


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("study").mkdir()

    def saved(content, name="mine.yaml"):
        path = Path("study", name)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return saved


@pytest.fixture
def holdem(saved):
    return lambda keys: load(saved(f"{HOLDEM}    {keys}\n")).scenarios[0]


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("10M", 10**7),
        ("10m", 10**7),
        ("500k", 500_000),
        ("500 K", 500_000),
        ("2.5 million", 2_500_000),
        ("1.25M", 1_250_000),
        ("1bn", 10**9),
        ("2B", 2 * 10**9),
        ("10^6", 10**6),
        ("10**6", 10**6),
    ],
)
def test_a_shortened_number(typed, number):
    assert read_whole(typed, 0, 10**12) == number


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1,5M", "thousands or decimals"),
        ("1.500k", "thousands or decimals"),
        ("1.0005k", "whole number"),
        ("2T", "whole number"),
        ("10^999999", "whole number"),
        ("k", "whole number"),
    ],
)
def test_a_shortened_number_that_is_unclear_or_too_large(typed, words):
    with pytest.raises(ValueError, match=words):
        read_whole(typed, 0, 10**12)


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("opponent_range: AA, KK, #bluffs#, 76s", 4),
        ("opponent_range: AA KK #3bet bluffs# 76s", 4),
        ("opponent_range: AA, # bluffs #, 76s", 4),
        ("opponent_range: #value# AA, KK", 4),
        ("opponent_range: [AA, #bluffs#, 76s]", 4),
        ("opponent_range: { AA, #bluffs#, 76s }", 4),
        ("opponent_range: AA, KK,\n      #bluffs# 76s", 5),
        ("seats:\n      - QQ\n      - AA, #bluffs#, 76s", 6),
        ("sweep:\n      opponent_range:\n        - AA, #bluffs#, 76s", 6),
    ],
)
def test_a_tag_that_yaml_would_cut_the_range_at_is_refused(holdem, keys, line):
    with pytest.raises(UserError, match=f"line {line}: YAML takes '#.*#' .* in quotes"):
        holdem(keys)


@pytest.mark.parametrize(
    "comment",
    [
        "# tight",
        "#tight",
        "#tight#",
        "## tight ##",
        "#1 of 3, see #2 too",
        "\n    #old# 76s",
        "\n    trials: 5 #was# 6",
    ],
)
def test_a_comment_after_a_range_stays_a_comment(holdem, comment):
    assert holdem(f"opponent_range: AA, KK {comment}").rules.opponent_range == "AA, KK"


@pytest.mark.parametrize(
    "typed",
    ["{ QQ+, AKs:0.5 }", "{QQ+,AKs:0.5}", "'{ QQ+, AKs:0.5 }'", "{ QQ+,  # pairs\n      AKs:0.5, QQ+ }"],
)
def test_a_range_in_a_calculators_braces(holdem, typed):
    assert holdem(f"opponent_range: {typed}").rules.opponent_range == "QQ+, AKs:0.5"
    assert holdem(f"seats: [{typed}, random]").rules.seats == ("QQ+, AKs:0.5", "random")


@pytest.mark.parametrize(
    "keys",
    [
        "opponent_range: [AQs:0,75, KK]",
        "opponent_range: {AQs:0,75, KK}",
        "opponent_range: [KK, 0,75(AQs)]",
        "hands: [KK, AQs:0,75]",
    ],
)
def test_a_decimal_comma_is_refused_in_a_list_too(holdem, keys):
    with pytest.raises(UserError, match="decimal comma"):
        holdem(keys)


@pytest.mark.parametrize(
    ("plain", "pasted", "line"),
    [
        ("trials: 5", "trials:_5", 4),
        ("trials: 5", "trials_: 5", 4),
        ("trials: 5", "trials: 5_# few", 4),
        ("    trials", "   _trials", 4),
        ("name: mine", "name:_mine", 2),
        ("- name", "-_name", 2),
        ("scenarios:", "scenarios:_", 1),
        ("dpi: 50", "dpi:_50", 5),
    ],
)
@pytest.mark.parametrize(
    ("space", "name"), [("\u00a0", r"no-break space \(U\+00A0"), ("\u200b", r"zero width space \(U\+200B")]
)
def test_a_web_pages_space_is_named_with_its_line(saved, plain, pasted, line, space, name):
    config = f"{HOLDEM}    trials: 5\n    figure: {{dpi: 50}}\n".replace(plain, pasted.replace("_", space))
    with pytest.raises(UserError, match=f"line {line} has a {name}"):
        load(saved(config))


def test_a_no_break_space_inside_a_value_is_kept_apart(holdem):
    assert holdem("trials: 1\u00a0000\n    figure: {title: Note\u00a0:\u00a0x}").trials == 1000
    with pytest.raises(UserError, match="did you mean board"):
        holdem("trials: 1\u00a0000\n    baord: Ah")


@pytest.mark.parametrize(
    ("key", "right"), [("das", "double_after_split"), ("RSA", "resplit_aces"), ("enhc", "hole_card")]
)
@pytest.mark.parametrize("place", ["{}: true", "sweep: {{{}: [true, false]}}"])
def test_a_tables_term_points_to_its_key(saved, key, right, place):
    with pytest.raises(UserError, match=right) as error:
        load(saved(f"{PLAYER}    {place.format(key)}\n"))
    assert "split_hands" not in str(error.value)


def test_a_range_file_is_read_beside_its_config_and_only_its_text_is_kept(saved, holdem):
    saved("QQ+,\r\nAKs:0.5\r\n".encode("utf-8-sig"), "btn.txt")
    text = "QQ+, AKs:0.5"
    assert holdem("opponent_range: {file: btn.txt}").values() == holdem(f"opponent_range: {text}").values()
    assert holdem("opponent_range: [22, {file: btn.txt}]").rules.opponent_range == f"22, {text}"
    assert holdem("hands: {file: btn.txt}").rules.hands == (text,)
    assert holdem("seats: [{file: btn.txt}, random]").rules.seats == (text, "random")
    assert holdem("sweep: {opponent_range: [AA, {file: btn.txt}]}").sweep == {"opponent_range": ["AA", text]}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("none.txt", "no range file 'study/none.txt'"),
        (".", "no range file"),
        ("wide.txt", "UTF-8"),
        ("long.txt", "bytes"),
    ],
)
def test_a_range_file_that_cannot_be_read(saved, holdem, name, words):
    saved("AA".encode("utf-16"), "wide.txt")
    saved("AA " * 100_000, "long.txt")
    with pytest.raises(UserError, match=f"scenario 'mine': .*{words}"):
        holdem(f"opponent_range: {{file: {name}}}")


def test_a_recipe_cannot_name_a_file(saved):
    named = {"file": str(saved("AA", "btn.txt").resolve())}
    with pytest.raises(ValueError, match="opponent_range"):
        resolve({"scenarios": [{"name": "x", "game": "holdem", "opponent_range": named}]})


def nested(first, step):
    return f"a0: &a0 {first}\n" + "".join(
        f"a{n + 1}: &a{n + 1} {step.replace('*', f'*a{n}')}\n" for n in range(40)
    )


@pytest.mark.parametrize(
    "bomb",
    [
        nested("x" * 100_000, "[*, *]"),
        nested(f"{{{'k' * 1000}: x}}", "{a: *, b: *}"),
        nested("{k: x}", "{<<: [*, *]}"),
    ],
    ids=["long text", "long keys", "merges"],
)
@pytest.mark.parametrize("read", [load, check_for_snakemake])
def test_nested_aliases_are_refused_before_they_are_written_out(saved, bomb, read):
    with pytest.raises(ValueError, match="aliases written out"):
        read(saved(bomb))


def test_too_many_values_are_refused_before_the_end_of_the_file(saved, monkeypatch):
    monkeypatch.setattr(reading, "MOST_VALUES", 100)
    with pytest.raises(UserError, match="at most 100 values"):
        load(saved("scenarios: [" + "1, " * 1000 + "never closed"))


def test_the_first_of_several_merged_mappings_wins(saved):
    config = (
        "scenarios:\n- &a {name: a, game: patterns, cards: 7}\n- &b {name: b, game: patterns, cards: 8}\n"
    )
    assert load(saved(f"{config}- {{<<: [*a, *b], name: c}}")).scenarios[2].rules.cards == (7,)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (HOLDEM.encode("utf-16"), "UTF-16"),
        (HOLDEM.replace("mine", "2026-13-01"), "line 2: .*'2026-13-01'.*quotes"),
        (HOLDEM.replace("mine", "0x_"), "line 2: .*'0x_'"),
        (HOLDEM.replace("mine", "!mine mine"), "line 2: .*!mine"),
        (HOLDEM + "    figure: {title: =}", "line 4: .*'='"),
        (HOLDEM + "    trials: !!int 1e6", "line 4: .*'1e6'"),
    ],
)
def test_what_snakemake_cannot_read_is_refused_before_it_tries(saved, content, words):
    path = saved(content)
    load(path)
    with pytest.raises(Exception):  # noqa: B017 (it fails in many ways)
        load_configfile(path)
    with pytest.raises(ValueError, match=words):
        check_for_snakemake(path)


@pytest.mark.parametrize(
    "content",
    [
        HOLDEM.encode("utf-8-sig"),
        HOLDEM.replace("mine", "2026-12-01"),
        HOLDEM + "    opponent_range: { QQ+, AKs }",
        json.dumps({"scenarios": [{"name": "x", "game": "holdem"}]}),
    ],
)
def test_what_snakemake_can_read_is_let_through(saved, content):
    path = saved(content)
    check_for_snakemake(path)
    assert len(load_configfile(path)["scenarios"]) == len(load(path).scenarios) == 1
