"""Files and pictures."""

import base64
import errno
import gzip
import os
import re

import life_core as life
import pytest
from life_core import Pattern


@pytest.mark.parametrize("name", ["a.rle", "a.MC", "a.rle.gz", "a.cells", "a.csv", "a.pbm", "a.lif", "a.life105", "é"])
def test_what_is_saved_reads_back(tmp_path, name):
    gun = Pattern("gosper-gun")
    gun.save(tmp_path / name)
    assert life.read(tmp_path / name) == life.read(str(tmp_path / name)) == gun
    assert os.listdir(tmp_path) == [name]


def test_a_gz_file_is_gzipped(tmp_path):
    Pattern("glider").save(tmp_path / "a.rle.gz")
    assert gzip.decompress((tmp_path / "a.rle.gz").read_bytes()).decode() == Pattern("glider").rle()
    Pattern("glider").render(tmp_path / "a.svg.gz")
    assert gzip.decompress((tmp_path / "a.svg.gz").read_bytes()).startswith(b"<svg")


def test_every_state_is_kept_unless_asked(tmp_path):
    (tmp_path / "a.rle").write_text("x = 3, y = 1, rule = LifeHistory\nABC!")
    assert life.read(tmp_path / "a.rle").to_numpy().tolist() == [[1, 2, 3]]
    with pytest.warns(UserWarning, match="keep_states=True"):
        assert life.read(tmp_path / "a.rle", keep_states=False).to_numpy().tolist() == [[1, 0, 1]]


def test_saving_over_a_file_that_was_read_destroys_nothing(tmp_path):
    path = tmp_path / "a.rle"
    path.write_text(text := "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n")
    with pytest.warns(UserWarning, match="another pattern"):
        later = life.read(path).advance(1)
    with pytest.raises(ValueError, match="would lose its other patterns.*force=True"):
        later.save(path)
    assert path.read_text() == text
    later.save(path, force=True)
    later.save(path)

    path.write_text("x = 2, y = 1, rule = LifeHistory\nAB!")
    with pytest.warns(UserWarning), pytest.raises(ValueError, match="states"):
        life.read(path, keep_states=False).save(path)

    path = tmp_path / "a.lif"
    path.write_text(text := "#Life 1.05\n#D Notes\n#R 23/36\n#P 0 0\n**\n")
    pattern = life.read(path)
    for _ in range(2):
        pattern.save(path)
        assert path.read_text() == text


def test_symbols_name_the_states_of_a_drawing(tmp_path):
    (tmp_path / "a.txt").write_text("#~@\n# #\n")
    with pytest.raises(ValueError, match="line 1.*symbols="):
        life.read(tmp_path / "a.txt", "WireWorld")
    assert life.read(tmp_path / "a.txt", "WireWorld", symbols=" @~#").to_numpy().tolist() == [[3, 2, 1], [3, 0, 3]]


def test_losses_bring_a_warning_and_a_failure_leaves_the_old_file(tmp_path):
    path = tmp_path / "a.cells"
    with pytest.warns(UserWarning, match="cannot hold the rule"):
        Pattern("glider", "HighLife").save(path)
    with pytest.raises(ValueError, match="only two states"):
        Pattern("AB!", "/2/3").save(path)
    assert life.read(path) == Pattern("glider")


@pytest.mark.skipif(os.name != "posix", reason="it needs links and modes")
def test_saving_follows_a_link_and_keeps_the_mode(tmp_path):
    (tmp_path / "real.rle").touch(0o600)
    (tmp_path / "link.rle").symlink_to("real.rle")
    Pattern("glider").save(tmp_path / "link.rle")
    assert life.read(tmp_path / "real.rle") == Pattern("glider")
    assert (tmp_path / "real.rle").stat().st_mode & 0o777 == 0o600


def test_faults_name_the_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="missing.rle"):
        life.read(tmp_path / "missing.rle")
    with pytest.raises(FileNotFoundError, match="a.rle") as raised:
        Pattern("glider").save(tmp_path / "missing" / "a.rle")
    assert (raised.value.errno, raised.value.filename) == (errno.ENOENT, str(tmp_path / "missing" / "a.rle"))
    (tmp_path / "bad.rle").write_text("x = 1, y = 1, rule = B9\no!")
    with pytest.raises(ValueError, match="bad.rle: line 1"):
        life.read(tmp_path / "bad.rle")
    with pytest.raises(ValueError, match="xyz"):
        Pattern("glider").save(tmp_path / "a.xyz")


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<svg"), ("a.gif", b"GIF89a")])
def test_the_extension_picks_the_picture(tmp_path, name, start):
    picture = Pattern("pulsar").render(tmp_path / name)
    assert picture.data.startswith(start) and picture.data == (tmp_path / name).read_bytes()


def test_a_notebook_gets_pictures():
    assert Pattern("gosper-gun").advance(10**30)._repr_png_().startswith(b"\x89PNG")
    animation = Pattern("glider").animate(follow=True, region=(0, 0, 5, 4), cell_size=3)
    [source] = re.findall(r'src="data:image/gif;base64,([^"]*)"', animation._repr_html_())
    assert base64.b64decode(source) == animation.data
    assert tuple(animation.data[6:10]) == (15, 0, 12, 0)
    assert animation.data.count(b"\x21\xf9\x04") == 4


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"format": "jpg"}, "jpg"),
        ({"format": "png", "frames": 3}, "only a gif"),
        ({"theme": "pink"}, "pink"),
        ({"size": 5}, "width, height"),
        ({"size": (10**30, 5)}, "limited"),
        ({"region": (0, 0, 0, 5)}, "zero"),
        ({"fps": 51}, "fps"),
    ],
)
def test_a_wrong_wish_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        Pattern("glider").render(**options)
