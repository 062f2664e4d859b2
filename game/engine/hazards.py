"""What smoke, fire, vacuum and harmful conditions do as the fight goes on."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from game.engine.alerts import alert, make_noise
from game.engine.harm import reveal
from game.engine.run import Run
from game.grid.hexes import Hex, reading_order
from game.model.board import Hazard
from game.model.fight import Fight
from game.model.message import Message, Name, msg
from game.model.ruleset import HazardKind
from game.model.token import Token, Weapon
from game.rules.crews import body_of, drives
from game.rules.hazards import a_round_older, merged, met_by_staying, met_on_the_way, perils_on_entry


def leave_hazard(run: Run, weapon: Weapon, area: tuple[Hex, ...]) -> None:
    """On the hexes that a blast reaches, its centre first. It never shortens what lies there already."""
    board, kind = run.fight.board, run.fight.rules.hazard_kind(weapon.leaves)
    assert kind is not None
    laid = Hazard(kind.name, frozenset(area), kind.rounds or None)
    run.update(board=replace(board, hazards=merged((*board.hazards, laid))))
    key = "hazards.left_for" if kind.rounds else "hazards.left"
    run.tell("note", msg(key, kind=Name(kind.name), hex=area[0].name, rounds=kind.rounds), hexes=area[:1])
    if weapon.harmless:
        make_noise(run, area[0])


def lose_vitality(run: Run, token_id: int, loss: int, cause: Message) -> None:
    """Whatever its Armure, and without a knockdown."""
    token = run.fight.token(token_id)
    if token.out:
        return
    alert(run, (token_id,))
    reveal(run, token_id)
    left = run.change(token_id, force_vitale=max(0, token.force_vitale - loss)).force_vitale
    message = msg("hazards.hurts", name=token.mention, what=cause, cost=loss)
    run.tell("damage", message, token_id, by_gm=False, amount=loss, left=left, hexes=(token.at,))
    if not left:
        run.tell("out", msg("event.out", name=token.mention), token_id, by_gm=False, hexes=(token.at,))


def _suffer(run: Run, token: Token, kinds: Iterable[HazardKind]) -> None:
    for kind in kinds:
        run.update(harmed=run.fight.harmed | {(token.id, kind.name)})
        lose_vitality(run, token.id, kind.damage, msg("roll.thing", name=Name(kind.name)))


def into_a_hazard(run: Run, walker: Token, way: Sequence[Hex]) -> Callable[[Hex], bool] | None:
    """Stops a walker where it falls. The damage is dealt once the walk has been told."""
    fight = run.fight
    if not (fight.board.hazards and perils_on_entry(fight, walker)):
        return None
    met: set[HazardKind] = set()

    def enter(cell: Hex) -> bool:
        met.update(met_on_the_way(fight, walker, (cell,)))
        return sum(kind.damage for kind in met) >= walker.force_vitale

    return enter


def harm_the_moved(run: Run, before: Fight) -> bool:
    """After a command: whoever walked, or was thrown or put, into a fire. The game master's hand burns nobody.

    Gives whether anyone was hurt.
    """
    if not run.fight.board.hazards:
        return False
    harmed = run.fight.harmed
    entered: dict[int, list[Hex]] = {}
    for event in run.events:
        if event.kind in ("move", "thrown") and (mover := run.fight.find(event.token)):
            entered.setdefault(body_of(run.fight, mover).id, []).extend(event.hexes[1:])
    stood = {token.id: token.at for token in before.on_board}
    for token in run.fight.on_board:
        put = not run.by_gm and token.at != stood.get(token.id)
        if path := entered.get(token.id) or ([token.at] if put else []):
            _suffer(run, token, met_on_the_way(run.fight, token, path))
    return run.fight.harmed != harmed


def harm_at_turns_end(run: Run, token: Token) -> None:
    """Riders are sheltered, and a vehicle's turn is its driver's."""
    if run.fight.board.hazards and (body := body_of(run.fight, token) if drives(token) else token).on_board:
        _suffer(run, body, met_by_staying(run.fight, body, body.at))


def thin_out(run: Run) -> None:
    """Count a round off each hazard, and off those that the players remember: they can count too."""
    board, fog = run.fight.board, run.fight.fog
    if any(patch.rounds for patch in fog.seen.hazards):
        run.update(fog=replace(fog, seen=replace(fog.seen, hazards=a_round_older(fog.seen.hazards))))
    if not any(patch.rounds for patch in board.hazards):
        return
    patches = merged(board.hazards)
    run.update(board=replace(board, hazards=a_round_older(patches)))
    for patch in patches:
        if patch.rounds == 1:
            first = min(patch.hexes, key=reading_order)
            run.tell("note", msg("hazards.gone", kind=Name(patch.kind), hex=first.name), by_gm=False, hexes=(first,))
