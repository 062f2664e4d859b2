"""What a game master asks first: what the fight costs the party, and whether it is as hard as was wanted."""

from game.lab.advice.figures import interval, percent
from game.lab.advice.remark import Remark, Tone, sentences
from game.lab.battles.chance import Share
from game.lab.battles.difficulty import grade_of, wanted_band
from game.lab.battles.results import Results
from game.model.message import Message, Name, msg


def toll(results: Results) -> Remark:
    party, (spared, *_, wiped) = results.party, results.players_out
    someone = Share(spared.total - spared.part, spared.total)
    usual, least, most = map(results.rounds_at, (0.5, 0.1, 0.9))
    length = msg("difficulty.lasts", rounds=usual)
    if least < most:
        length = msg("difficulty.lasts_about", rounds=usual, least=least, most=most)
    if not someone.part:
        text = msg("difficulty.nobody_out_text", battles=someone.total, most=percent(someone.high))
        return Remark("neutral", msg("difficulty.nobody_out"), sentences(text, length))
    parts = [msg("difficulty.someone_out_text", share=percent(someone.value), interval=interval(someone))]
    if len(party) > 1:
        risk = max(results.out(token.id) for token in party)
        names = tuple(token.mention for token in party if results.out(token.id) == risk)
        parts.append(msg("difficulty.all_out", share=percent(wiped.value), interval=interval(wiped)))
        key = "difficulty.most_at_risk" if len(names) < len(party) else "difficulty.same_risk"
        parts.append(msg(key, names=names, share=percent(risk.value)))
    return Remark("neutral", msg("difficulty.someone_out", share=percent(someone.value)), sentences(*parts, length))


def difficulty(results: Results) -> Remark:
    """It is sure only when the whole interval lies within the wanted band, or outside it."""
    if results.draws.value > 0.5:
        return Remark("bad", msg("lab.undecided"), msg("lab.undecided_text", draws=percent(results.draws.value)))
    wins, band = results.wins(results.players), wanted_band(results.trial)
    miss, low, high = map(band.miss, (wins.value, wins.low, wins.high))
    even = results.trial.scenario.difficulty == "even"
    grade = grade_of(wins.value, results.trial.rules)
    if not even and not miss and grade != results.trial.scenario.difficulty:
        miss = 1  # the top of a band is the foot of the next
    sure = low * high > 0 or low == high == 0
    tone: Tone = "good" if not miss else "bad" if sure else "warning"
    figures = msg("lab.wins_text", side=Name(results.players), wins=percent(wins.value), interval=interval(wins))
    bounds = {"least": percent(band.least), "most": percent(band.most)}
    if even:
        titles = ("fair", "too_easy", "too_hard") if sure else ("likely_fair", "likely_easy", "likely_hard")
        title = msg(f"lab.{titles[0 if not miss else 1 if miss > 0 else 2]}")
        parts = [figures, msg("lab.even_band", **bounds)]
        return Remark(tone, title, sentences(*parts, *([] if sure else [msg("lab.unsure")])))
    finding = "as_wanted" if not miss else "easier" if miss > 0 else "harder"
    found, wanted = msg(f"difficulty.{grade}"), msg(f"difficulty.{results.trial.scenario.difficulty}")
    title = msg(f"difficulty.{finding}", grade=found) if sure else msg(f"difficulty.likely_{finding}")
    wish = msg("difficulty.wish" if miss else "difficulty.wish_met", grade=found, wanted=wanted, **bounds)
    return Remark(tone, title, sentences(figures, wish, *_doubt(results, wins)))


def _doubt(results: Results, wins: Share) -> list[Message]:
    low, high = (msg(f"difficulty.{grade_of(bound, results.trial.rules)}") for bound in (wins.low, wins.high))
    return [] if low == high else [msg("difficulty.between", low=low, high=high)]
