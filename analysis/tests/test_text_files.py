import codecs

import numpy as np
import pytest
import xarray as xr

import nimsweep

CLEAN = "p1,p2,n1,percent\n0.57,0.8,1,100\n0.57,0.8,2,89.988\n0.57,0.8,1500,9.5\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")

SAVED_OTHERWISE = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": SEMICOLONS,
    "quoted decimal commas": '"' + SEMICOLONS.replace(";", '","').replace("\n", '"\n"')[:-1],
    "tabs": CLEAN.replace(",", "\t"),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "title": "Nim, by n1 [1, 2]; first try\n\n" + CLEAN,
    "comments": "# by hand\n" + CLEAN + "# the end\n",
    "separator line": "sep=;\n" + SEMICOLONS,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "empty columns": "," + CLEAN.replace("\n", ",,\n,"),
    "repeated header": CLEAN + CLEAN,
    "byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "windows": ("Résultats\n" + SEMICOLONS).replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "typed header": CLEAN.replace("p1,p2,n1,percent", "P1, P2, N, Percent (%)"),
    "percent signs": CLEAN.replace("0.57", "57%").replace("9.5", "9.5 %"),
    "thousands": SEMICOLONS.replace("1500", "1.500"),
    "other order": "w1,note,n1,p2,p1\n.095,,1500,.8,.57\n1,x,1,.8,.57\n.89988,,2.0,.8,.57\n",
    "bracket list": "1-2-3 (0.57, 0.8)\n[1, 100.0], [2,\n89.988],\n[1500, 9.5], ",
    "nested list": "(57%, 80%)\n[[1, 100.0], [2, 89.988], [1500, 9.5]]",
}


@pytest.mark.parametrize("form", SAVED_OTHERWISE)
def test_a_table_reads_the_same_however_it_was_saved(text_file, form):
    axes = {"p1": [0.57], "p2": [0.8], "n1": [1, 2, 1500]}
    expected = xr.DataArray([[[1, 0.89988, 0.095]]], axes)
    xr.testing.assert_equal(nimsweep.open(text_file(SAVED_OTHERWISE[form]))["w1"], expected)


@pytest.mark.parametrize("engine", ["exact", "simulate --games 3000"])
def test_an_export_reads_as_the_file_that_it_came_from(sweep, printed, text_file, engine):
    path = sweep(f"{engine} --moves 1,2,3 --moves 1,4 --n 0:12 --p1 0.3,0.77 --p2 0.81")
    stored, exported = nimsweep.open(path), nimsweep.open(text_file(printed("export", path)))
    xr.testing.assert_equal(exported, stored)
    for key in ("engine", "games"):
        assert exported.attrs.get(key) == stored.attrs.get(key)


def test_games_apply_only_where_the_file_does_not_say(figure, printed, text_file):
    assert nimsweep.open(text_file(CLEAN), games=1e5).attrs["games"] == 100_000
    assert nimsweep.open(text_file(f"n,w1\n1,{1 / 3}\n"), games=3000).attrs["games"] == 3000
    assert "games" not in nimsweep.open(figure("1a"), games=1e5).attrs
    assert "games" not in nimsweep.open(text_file(printed("export", figure("1a"))), games=1e5).attrs


def test_a_list_of_two_piles_needs_no_title(text_file):
    result = nimsweep.open(text_file("[1, 1, 0.00], [1, 2, 92.25], \n[2, 1, 50.00], \n"))
    np.testing.assert_array_equal(result["w1"].squeeze(), [[0, 0.9225], [0.5, np.nan]])
    assert result["p1"].isnull().all()


def test_each_title_starts_another_curve(text_file):
    text = "1-3-4 (0.9, 0.8)\n[1, 100], [2, 0]\n1-3-4 (0.7, 0.8)\n[1, 100], [2, 25]\n"
    result = nimsweep.open(text_file(text))
    assert result.attrs["moves"] == "1,3,4"
    assert result["w1"].sel(p2=0.8, n1=2).values.tolist() == [0.25, 0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("name,age\nx,3\n", "is not a result"),
        (b"\x89PNG\r\n\x1a\n\0\0", "neither text nor"),
        (b"PK\x03\x04\0", "save its table as CSV"),
        ("n1,percent\n", "no rows"),
        ("n1,percent\n1,\n", "no values"),
        ("n1,percent\n1,50\n\n2,many\n", "line 4: percent is 'many'"),
        ("n1,percent\n1,50\n#REF!,50\n", "line 3: n1 is '#REF!'"),
        ("n1,percent\n1,150\n", "between 0 and 100"),
        ("n1,w1\n1,69.2\n", "did you mean 69.2%?"),
        ("n1,percent\n1.5,50\n", "whole number"),
        ("n1;percent\n1.000;50\n", "may be 1 or 1000"),
        ("n1,percent\n1,50,25\n", "decimal commas need quotes"),
        ("n1,percent\n1,50\n2,50\n1,60\n", "lines 2 and 4"),
        ("n1,n3,percent\n1,1,50\n", "but not n2"),
        ("n1,percent,percent\n1,2,3\n", "more than one column"),
        ("p1,p2,n1,percent,settled\n0.9,0.8,60,69,true\n", "lists stabilization points"),
        ("[1, 100], [2, 90], [3, 9", "cut off"),
        ("[1, 100], [2, 90], 3, 92], [4, 18]", "between two entries"),
        ("[1, 100],\n[2, 3, 90]", "line 2: '[2, 3, 90]'"),
        ("1-2-3 (0.9, 0.8) [1, 100] 1-3-4 (0.9, 0.7) [1, 100]", "mixes the games"),
    ],
)
def test_an_unusable_text_is_refused_with_the_cause(text_file, analyze, content, cause):
    assert analyze("stabilization", text_file(content)).is_refusal(cause)


def test_scattered_rows_cannot_ask_for_a_huge_grid(text_file, analyze):
    rows = "".join(f"{n},{n},{n},{n},{n},50\n" for n in range(100))
    path = text_file("n1,n2,n3,n4,n5,percent\n" + rows)
    assert analyze("stabilization", path).is_refusal("10,000,000,000 cells")
