"""Finding patterns to order."""

import life_core as life
import pytest
from life_core import Pattern

ENDLESS = {"width": 30, "period": 19, "move": (0, 1), "symmetry": "flip-x"}


def test_each_kind_of_problem():
    [ship] = life.solve(box=(16, 5), period=3, move=(0, 1)).solutions
    assert ship.advance(3) == ship.translate(0, 1)
    assert life.solve(width=6, period=3, move=(0, 1)).result == "none"
    assert life.solve(complete="OO???\nO.O??\n..O??\n?????", smallest=True).apgcodes == ["xs7_178c"]
    assert len(life.solve(box=(4, 4), all=True).solutions) == 13
    assert life.solve(box=(4, 4), all=True, max_population=4, symmetry=["flip-x", "flip-y"]).names == ["block"]
    assert life.solve(box=(2, 1), rule="B36/S125").solutions[0].population == 2
    [parent] = life.solve(parent=Pattern("pulsar"), window=(0, 0, 5, 5)).solutions
    assert parent.advance(1).crop((0, 0, 5, 5)) == Pattern("pulsar").crop((0, 0, 5, 5))


def test_a_parent_is_none_only_if_that_is_proved():
    assert Pattern("block").parent(smallest=True).population == 3
    assert Pattern("o!").parent(margin=0) is None
    with pytest.raises(TimeoutError, match="time limit"):
        life.soup(60, 60).parent(6, max_time=0.001)


def test_a_limit_gives_unknown_and_progress_can_end_the_search():
    answer = life.solve(**ENDLESS, max_time=0.05)
    assert (answer.result, answer.limit, answer.solutions) == ("unknown", "time", [])
    with pytest.raises(ZeroDivisionError):
        life.solve(**ENDLESS, progress=lambda done, total: 1 / 0)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({}, "give one of"),
        ({"box": (4, 4), "width": 4}, "give one of"),
        ({"box": (4, 4), "back": 2}, "only for a parent"),
        ({"box": (4, 0)}, "box"),
        ({"box": (4, 4), "move": (0, 2)}, "faster than light"),
        ({"box": (4, 4), "symmetry": "sideways"}, "sideways"),
        ({"box": (4, 4), "max_time": -1}, "max_time"),
        ({"complete": "OX"}, "'X'"),
        ({"parent": "glider"}, "parent"),
    ],
)
def test_a_senseless_problem_is_refused_with_its_cause(keywords, cause):
    with pytest.raises(ValueError, match=cause):
        life.solve(**keywords)
