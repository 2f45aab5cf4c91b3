"""An ejection that is tapped before a camera, which may not see the commander in his new hole."""

import pytest

from pegwatch.board import Grid
from pegwatch.messages import Audience, CommanderSeen, Content, Destroyed, Refusal, Shot, Undo
from pegwatch.views import told_to
from tests.referee.seated import CAMERA, declare, hexagonal, refusals, tap
from tests.referee.table import A, B

BOARD, RED, COMMANDER = Grid.BOARD, Content.RED, Content.COMMANDER
DECLARED = CommanderSeen(B, "C7", ejected=True, declared=True)


def after_a_hit(hole="I8", *, seen=True, objection=0):
    """Seat b's commander stands in I7."""
    table = hexagonal("ejector-seat", a=CAMERA, b=CAMERA, objection=objection)
    if not seen:
        table.misread(B, BOARD, "I7", Content.VESSEL)
        table.wait(1)
    table.fire(A, hole, RED, RED)
    return table


def falls(table, *holes):
    for hole, miss in zip(holes, ("B1", "B2", "B3"), strict=False):
        table.wait(6)
        table.play(f"b:{miss} a:{hole}")
    table.wait(6)
    assert not table.incidents
    assert not table.facts(Destroyed)
    return [shot.commander for shot in table.facts(Shot) if shot.by is A][1:]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("peg_first", [False, True])
@pytest.mark.parametrize("sight", [COMMANDER, Content.VESSEL], ids=["seen there", "unseen there"])
def test_he_counts_in_the_tapped_hole(sight, peg_first, restart):
    table = after_a_hit()
    assert {hole[0] for hole in table.board(Audience.B).refuges} == set("ACEG")
    if not peg_first:
        declare(table, B, "eject", "C7")
    table.peg_all(B, BOARD, {"I7": None, "C7": COMMANDER if sight is COMMANDER else None})
    if peg_first:
        declare(table, B, "eject", "C7")
    if restart:
        table.restart()
    assert falls(table, "I7", "C7") == [False, True]
    assert table.facts(CommanderSeen)[-1] == DECLARED


def test_a_peg_that_goes_elsewhere_does_not_save_him():
    table = after_a_hit()
    declare(table, B, "eject", "C7")
    table.peg_all(B, BOARD, {"I7": None, "G7": COMMANDER})
    assert falls(table, "C7") == [True]


def test_nobody_else_can_tell():
    ejected, stayed = after_a_hit(), after_a_hit()
    assert refusals(declare(ejected, B, "eject", "I9")) == [Refusal.NO_REFUGE]
    assert declare(ejected, B, "eject", "C7") == [DECLARED]
    assert refusals(declare(ejected, B, "eject", "G7")) == [Refusal.USED_UP]
    for audience in (Audience.ALL, Audience.A):
        assert told_to(audience, ejected.events) == told_to(audience, stayed.events)
        assert ejected.board(audience).to_data() == stayed.board(audience).to_data()


@pytest.mark.parametrize(
    ("hit", "seen", "to", "why"),
    [
        ("G7", True, "C7", Refusal.NO_CHANCE),
        ("I8", False, "C7", Refusal.NO_CHANCE),
        ("I8", True, "B7", Refusal.NO_REFUGE),
        ("I7", True, "C7", Refusal.COMMANDER_LOST),
    ],
    ids=["another vehicle", "never seen", "no vehicle", "fallen"],
)
def test_a_tap_is_held_to_the_rules(hit, seen, to, why):
    table = after_a_hit(hit, seen=seen)
    assert to not in table.board(Audience.B).refuges
    assert refusals(declare(table, B, "eject", to)) == [why]


def test_it_is_too_late_once_the_next_shot_is_named():
    table = after_a_hit(objection=2)
    table.wait(6)
    tap(table, "b:B1")
    assert refusals(declare(table, B, "eject", "C7")) == [Refusal.NO_CHANCE]


def test_it_is_undone_with_its_hit():
    table = after_a_hit()
    declare(table, B, "eject", "C7")
    table.pull(B, BOARD, "I7")
    table.tell(Undo(A, table.time))
    table.tell(Undo(B, table.time))
    table.wait(1)
    table.play("a:I7")
    assert table.facts(Shot)[-1].commander
