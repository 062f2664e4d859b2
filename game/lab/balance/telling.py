"""What a search found, in words, for the command and the window alike."""

from game.lab.advice.figures import interval, percent
from game.lab.advice.remark import sentences
from game.lab.balance.balancer import BalanceResult, Proposal
from game.model.message import Message, msg
from game.words import capitalised, say


def sentence(proposal: Proposal) -> str:
    *edits, last = (change.words for change in proposal.changes)
    words = msg("balance.edits", edits=tuple(edits), last=last) if edits else msg("balance.one_edit", edit=last)
    return capitalised(say(words))


def figure(proposal: Proposal) -> Message:
    wins = proposal.wins
    if not proposal.measured:
        return msg("balance.being_measured", wins=percent(wins.value))
    return msg("balance.figure", wins=percent(wins.value), interval=interval(wins), battles=wins.total)


def starting_point(findings: BalanceResult) -> Message:
    wish, band = findings.wish, findings.wish.near
    wanted = percent(wish.aim)
    if wish.as_it_is == band:
        wanted = msg("balance.wish_band", least=percent(band.least), most=percent(band.most))
    return msg("balance.as_drawn", wins=percent(findings.wins.value), wish=wanted)


def conclusion(findings: BalanceResult) -> Message | None:
    """Of a search that has ended. None where the proposals speak for themselves."""
    if not findings.complete:
        return msg("balance.stopped")
    if not findings.proposals:
        return _with_causes(findings, msg("balance.nothing_nearer", wins=percent(findings.wins.value)))
    if not findings.reached:
        return _with_causes(findings, msg("balance.out_of_reach", wins=percent(findings.proposals[0].wins.value)))
    return None if findings.proposals[0].changes else msg("balance.no_edit")


def _with_causes(findings: BalanceResult, failure: Message) -> Message:
    causes = (findings.stalled, msg("balance.but_for_draws")), (findings.pinned, msg("balance.but_for_pins"))
    return sentences(failure, *(cause for holds, cause in causes if holds))
