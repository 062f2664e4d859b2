"""Cards, sheets, the order, awaited dice and figures to move: a secret changes no pixel of any."""

import pytest
from msgspec.structs import replace

from game.engine.commands import Attack, EndTurn, Move, StartFight
from game.engine.resolve import take_stock
from game.model.table import TableSettings
from tests.builders import H, board, fight, token, wall, weapon
from tests.draw.table.test_secrecy import FOE, SECRETS, SHAPE, Ship, in_battle
from tests.rooms import edited, fogged, played, rooms
from tests.ui.table.scenes import Table

MORE_SECRETS = {
    "an enemy's figures": lambda s: edited(s.fight, FOE, tir=1, armour=3, weapons=(weapon(damage="3d8", magazine=2),)),
}
SETTINGS = TableSettings(side_miniatures={"pirates": False}, token_miniatures={"Extra": True})


def evening(start):
    """The frames of a fight with an open sheet, while the players' die is awaited, and then an enemy's."""
    table = Table(in_battle(start), ["crew", "foe"], settings=SETTINGS)
    table.feed.toggle_sheet(2)
    frames = [table.pixels()]
    for actor, target in ((1, FOE), (FOE, 1)):
        table.play.force(Attack(target=target, actor=actor))
        assert table.session.pending
        frames.append(table.pixels())
        table.play.cancel()
    return frames


@pytest.mark.parametrize("secret", [*SECRETS, *MORE_SECRETS])
def test_a_secret_changes_no_pixel_of_the_cards_the_order_or_the_dice(secret, long):
    for ship in map(Ship, range(12 if long else 1)):
        plain = evening(ship.fight)
        assert evening((SECRETS | MORE_SECRETS)[secret](ship)) == plain and len(set(plain)) == 3


@pytest.mark.parametrize("unknown", [{"at": H("J4")}, {"at": H("C2"), "hidden": True}])
def test_an_unknown_tokens_real_dice_change_no_pixel(unknown):
    start = take_stock(edited(fogged(rooms(), token("Lurker", "foe", "J4"), token("Foe", "foe", "D2")), 2, **unknown))
    table = Table(start, ["foe"])
    before = table.pixels()
    table.play.submit(StartFight(everyone=True))
    assert table.session.pending.question.token == 2 and table.pixels() == before
    table.play.answer(3)
    assert table.session.pending.question.token == 3 and table.pixels() != before
    table.play.cancel()
    table.play.force(Attack(target=1, actor=2))
    assert table.session.pending and table.pixels() == before


def test_the_players_see_their_own_hidden_token_and_are_asked_for_its_dice():
    table = Table(fogged(rooms(), token("Ada", "crew", "B4", hidden=True), token("Foe", "foe", "D2")), ["crew"])
    table.play.submit(Attack(target=2, actor=1))
    assert table.scene.cards[0].states == ("hidden",) and "Ada" in table.said()[0]


def test_an_unknown_bots_walk_changes_no_pixel_and_holds_nothing_up():
    start = fogged(rooms(), token("Ada", "crew", "B4", habilite=9), token("Lurker", "foe", "J4"))
    table = Table(played(start, StartFight(everyone=True), EndTurn(actor=1)), bots=["foe"])
    before = table.pixels()
    table.play.submit(Move(H("J2"), actor=2))
    assert table.play.fight.token(2).at == H("J2") and not table.feed.errands.due and table.pixels() == before


def test_where_a_figure_goes_out_of_sight_changes_no_pixel():
    deck = replace(rooms(), open_doors=frozenset({2}))
    start = fogged(deck, token("Ada", "crew", "B4", habilite=9), token("Foe", "foe", "G4"))

    def leaving(*to):
        table = Table(played(start, StartFight(), EndTurn(actor=1)), bots=["foe"])
        for cell in to:
            table.play.submit(Move(H(cell), actor=2))
        assert table.said() == [["Take the figure away", "Foe", "from G4"]]
        return table.pixels()

    assert leaving("G2") == leaving("G2", "H1")


def test_a_shape_has_no_figure_whatever_it_is():
    scene = Table(in_battle(Ship(0).fight), settings=TableSettings(token_miniatures={"Thing": True})).scene
    assert SHAPE in scene.view.shapes and scene.miniatures == {1, 2, FOE}


def test_an_enemys_sheet_cannot_be_opened():
    table = Table(fogged(rooms(), token("Foe", "foe", "D2")))
    before = table.pixels()
    table.feed.toggle_sheet(2)
    assert table.pixels() == before


def test_a_lock_that_refuses_the_players_is_named_to_the_game_master_alone():
    door = wall("door", (3, 4.5), (3, 7.5), locked=True)
    table = Table(take_stock(fight(board(12, 7, door), token("Ada", "crew", "B3"), fog=True)))
    on_the_door = table.feed.camera(table.projection).pixel((300, 600))
    table.feed.click(on_the_door, table.projection, 0.0)
    assert (table.scene.notice, table.play.notice.reason.key) == ("Ask the game master.", "refusal.locked")
    force = table.play.notice.force
    table.play.sit(table.play.players)
    assert table.play.notice is None
    table.feed.click(on_the_door, table.projection, 0.0)
    assert (table.play.notice.reason.key, table.play.notice.force) == ("fog.not_now", None)
    table.play.sit(table.play.game_master)
    force()
    assert table.play.fight.board.open_doors == {1}
