"""What the game master does to a campaign as a whole. Each is one step, which is logged, saved and undone like any."""

from msgspec import Struct
from msgspec.structs import replace

from game.engine.answers import Refusal, Resolution
from game.engine.commands import EditTokens
from game.engine.journeys import come_back, left_behind
from game.engine.resolve import resolve
from game.engine.start import new_fight, stand_in_side, with_party
from game.grid.hexes import Hex
from game.knowledge.witness import witnessed
from game.model import limits
from game.model.campaign import Campaign, Site, Stock, players_tokens
from game.model.event import Event
from game.model.fight import Fight
from game.model.message import HexfireError, Message, Name, msg
from game.model.scenario import Scenario
from game.model.token import Token
from game.rules.crews import with_new_ids
from game.rules.numbering import numbered
from game.session.bounds import PAST_A_LIMIT, out_of_bounds
from game.session.history import Session, Step
from game.session.journal import journal_of


class Travel(Struct, frozen=True):
    """With nobody, it only turns to a visited map. Without `at`, each takes a starting hex, or the one it left."""

    to: Scenario | int  # a new map, or a place among those visited
    who: frozenset[int]
    at: Hex | None = None
    in_place_of: str | None = None  # the side of a new map that gives way to the party. None: the map says; "": none


class Rest(Struct, frozen=True):
    """For the whole party, on every map. Weapons are reloaded and repaired."""

    amount: int | None = None  # FV regained; None: all
    cures: bool = True  # wounded limbs and conditions
    fallen: bool = False
    vehicles: bool = False


class Record(Struct, frozen=True):
    name: str
    stores: tuple[Stock, ...]
    notes: str


class PlayAgain(Struct, frozen=True):
    start: Fight  # an earlier state of the map in play


Direction = Travel | Rest | Record | PlayAgain


def step_for(session: Session, direction: Direction) -> Step | Refusal:
    """The session does not change, so this is also the preview."""
    match direction:
        case Travel():
            try:
                return _travel(session, direction)
            except HexfireError as error:
                return Refusal(error.message, forcible=False)
        case Rest():
            return _rest(session, direction)
        case Record():
            return _record(session, direction)
        case PlayAgain():
            return _step(msg("campaign.played_again"), direction.start, session.campaign)


def _refusal(key: str, **values: int) -> Refusal:
    return Refusal(msg(f"campaign.{key}", **values), forcible=False)


def _step(message: Message, before: Fight, campaign: Campaign, after: Resolution | None = None) -> Step:
    note = Event("note", message)
    if after is None:
        return Step(before, None, (note,), (note,), campaign)
    return Step(
        after.fight, None, (note, *after.events), (note, *witnessed(before, after.events, after.moments)), campaign
    )


def as_left(session: Session, place: int) -> Fight:
    """A visited map, with all who were on it just before the journey."""
    left_at = session.campaign.sites[place].left_at
    if left_at is None or session.steps[left_at].campaign.here != place:
        raise HexfireError(msg("saves.inconsistent", what="sites"))
    return session.steps[left_at].fight


def _travel(session: Session, travel: Travel) -> Step | Refusal:
    fight, campaign = session.fight, session.campaign
    going = sorted((token for token in players_tokens(fight) if token.id in travel.who), key=lambda token: token.out)
    if len(going) < len(travel.who):
        return _refusal("not_of_the_party")
    sites = list(campaign.visited(fight))
    sites[campaign.here] = Site(fight.name, fight.players, session.position, left_behind(fight, travel.who))
    returned: Resolution | Refusal | None = None
    if isinstance(travel.to, Scenario):
        if not going:
            return _refusal("nobody_goes")
        if len(sites) >= limits.CAMPAIGN_MAPS:
            return _refusal("too_many_maps", most=limits.CAMPAIGN_MAPS)
        place, there = len(sites), _entered(fight, sites, going, travel.to, travel)
        sites.append(Site(there.name, there.players))
    elif travel.to == campaign.here or travel.to not in range(len(sites)):
        return _refusal("no_such_map")
    else:
        place, there = travel.to, as_left(session, travel.to)
        returned = come_back(there, sites[place].party, going, travel.at, fight.rules)
        sites[place] = replace(sites[place], party=())
    if isinstance(returned, Refusal):
        return returned
    names = tuple(Name(token.name) for token in going)
    key = "campaign.travels" if going else "campaign.turns_to"
    journal, arrived = journal_of(session), session.position + 1
    campaign = replace(campaign, sites=tuple(sites), here=place, arrived=arrived, journal=journal)
    step = _step(msg(key, map=Name(there.name), names=names, count=len(names)), there, campaign, returned)
    if len(step.fight.tokens) + len(step.fight.escaped) > limits.TOKENS:
        return Refusal(msg("refusal.too_many_tokens", most=limits.TOKENS), forcible=False)
    return step


def _entered(fight: Fight, sites: list[Site], going: list[Token], scenario: Scenario, travel: Travel) -> Fight:
    side = stand_in_side(scenario, fight.players) if travel.in_place_of is None else travel.in_place_of
    if not (arrival := side or travel.at) or (side and all(token.side != side for token in scenario.tokens)):
        raise HexfireError(msg("seat.arrival_help"))
    arrived = with_party(scenario, fight.rules, fight, arrival, going, travel.at)
    # The party's ids keep their order, by which the players are seated round the table.
    party, seniority = arrived.tokens[: len(going)], sorted(token.id for token in going)
    ids = {new.id: party[seniority.index(old.id)].id for old, new in zip(going, party, strict=True)}
    arrived = replace(arrived, tokens=(*(with_new_ids(token, ids) for token in party), *arrived.tokens[len(going) :]))
    # Two maps that are entered from the same one must not share their dice.
    seed = fight.dice.reseeded().seed + len(sites)
    name = numbered(scenario.name, (site.name for site in sites))
    return new_fight(replace(arrived, name=name), fight.rules, seed, fog=fight.fog.enabled)


def rested(token: Token, rest: Rest) -> Token:
    if (token.out and not rest.fallen) or (token.kind == "vehicle" and not rest.vehicles):
        return token
    gain = token.full_force_vitale if rest.amount is None else rest.amount
    return replace(
        token,
        force_vitale=max(token.force_vitale, min(token.full_force_vitale, max(0, token.force_vitale) + gain)),
        weapons=tuple(replace(weapon, fired=0, jammed_rounds=0) for weapon in token.weapons),
        marks=frozenset() if rest.cures else token.marks,
        conditions=() if rest.cures else token.conditions,
        prone=token.prone and not token.out,
    )


def _rest(session: Session, rest: Rest) -> Step | Refusal:
    if rest.amount is not None and not 0 < rest.amount <= limits.FORCE_VITALE.most:
        return PAST_A_LIMIT
    fight, campaign = session.fight, session.campaign
    sites = tuple(replace(site, party=tuple(rested(each, rest) for each in site.party)) for site in campaign.sites)
    better = {token.id: new for token in players_tokens(fight) if (new := rested(token, rest)) != token}
    if not better and sites == campaign.sites:
        return _refusal("nobody_needs_rest")
    fight = replace(fight, escaped=tuple(better.get(token.id, token) for token in fight.escaped))
    on_the_map = tuple(better[token.id] for token in fight.tokens if token.id in better)
    after = resolve(fight, EditTokens(on_the_map)) if on_the_map else None
    if isinstance(after, Refusal):
        return after
    assert after is None or isinstance(after, Resolution)  # No die is asked for.
    return _step(msg("campaign.rests"), fight, replace(campaign, sites=sites), after)


def _record(session: Session, record: Record) -> Step | Refusal:
    stores = tuple(replace(stock, name=stock.name.strip()) for stock in record.stores if stock.name.strip())
    campaign = replace(session.campaign, name=record.name.strip(), stores=stores, notes=record.notes)
    if out_of_bounds(replace(campaign, sites=(), journal=())):
        return PAST_A_LIMIT
    if campaign == session.campaign:
        return _refusal("nothing_changes")
    return _step(msg("campaign.recorded"), session.fight, campaign)
