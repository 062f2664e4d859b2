"""Whether a map is sound, as hard as was wanted, and interesting, in plain words."""

from game.lab.advice.difficulty import difficulty, toll
from game.lab.advice.figures import percent
from game.lab.advice.ground import ground
from game.lab.advice.pace import pace
from game.lab.advice.plans import plans_remark
from game.lab.advice.remark import Remark, sentences
from game.lab.battles.chance import Share
from game.lab.battles.results import Results
from game.lab.battles.tactics import tactics_of
from game.lab.battles.trial import Arena
from game.model.message import Name, msg
from game.model.problem import Problem

CAVEAT = msg("lab.caveat")

_FEWEST_BATTLES = 20


def verdict(problems: list[Problem], results: Results | None) -> list[Remark]:
    """What the fight costs the party comes first, unless the map has an error."""
    sound, remarks = soundness(problems), [] if results is None else battle_remarks(results)
    return [sound, *remarks] if sound.tone == "bad" else [*remarks, sound]


def battle_remarks(results: Results) -> list[Remark]:
    drawn = results.as_drawn
    if len(drawn.battles) < _FEWEST_BATTLES:
        return [Remark("neutral", msg("lab.too_few"), msg("lab.too_few_text", least=_FEWEST_BATTLES))]
    tactics, fight = tactics_of(results), Arena(results.trial).start(0)
    remarks = [toll(drawn), difficulty(drawn), plans_remark(tactics)]
    remarks += pace(drawn, tactics, fight), ground(drawn, tactics, fight)
    if results.trial.scenario.players != results.players:
        remarks.insert(0, Remark("warning", msg("lab.guessed"), msg("lab.guessed_text", side=Name(results.players))))
    return [*remarks, _bias(results)] if results.trial.swap else remarks


def soundness(problems: list[Problem]) -> Remark:
    errors = sum(problem.severity == "error" for problem in problems)
    if errors:
        return Remark("bad", msg("lab.unsound"), msg("lab.unsound_text", errors=errors, first=problems[0].message))
    if problems:
        return Remark("warning", msg("lab.doubtful"), msg("lab.doubtful_text", warnings=len(problems)))
    return Remark("good", msg("lab.sound"), msg("lab.sound_text"))


def _bias(results: Results) -> Remark:
    """What the swapped starts tell of the map and of the cast.

    Every side has had every start, so the two can be told apart.
    """
    sides, decided = results.trial.sides, len(results.battles) - results.draws.part
    start, start_wins = _best({side: Share(results.wins_from(side).part, decided) for side in sides})
    cast, cast_wins = _best({side: Share(results.wins(side).part, decided) for side in sides})
    by_map, by_cast = start_wins.low > 1 / len(sides), cast_wins.low > 1 / len(sides)
    parts = (
        msg("lab.start_bias", side=Name(start), wins=percent(start_wins.value)) if by_map else msg("lab.even_starts"),
        msg("lab.cast_bias", side=Name(cast), wins=percent(cast_wins.value)) if by_cast else msg("lab.even_casts"),
    )
    title = "both" if by_map and by_cast else "map" if by_map else "cast" if by_cast else "none"
    return Remark("neutral", msg(f"lab.bias_{title}"), sentences(*parts))


def _best(wins: dict[str, Share]) -> tuple[str, Share]:
    return max(wins.items(), key=lambda item: item[1].part)
