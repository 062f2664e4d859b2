"""The options of `hexfire render` that lay a heat map over the picture."""

from argparse import Namespace

from game.cli.frame import Parser, add_choice, hex_on, side_named, token_named
from game.lab.heat.catalogue import HEAT_KINDS, TAKES_HEX, TAKES_SIDE, TAKES_TOKEN, HeatRequest
from game.model.fight import Fight
from game.model.message import HexfireError, msg
from game.words import tr


def add_overlay_arguments(parser: Parser) -> None:
    add_choice(parser, "--overlay", HEAT_KINDS, tr("heat.overlay_help"))
    parser.add_argument("--at", metavar="HEX", help=tr("heat.at_help", kinds=TAKES_HEX))
    parser.add_argument("--token", metavar="NAME", help=tr("heat.token_help", kinds=TAKES_TOKEN))
    parser.add_argument("--side", metavar="SIDE", help=tr("heat.side_help", kinds=TAKES_SIDE))
    parser.add_argument("--open-doors", action="store_true", help=tr("heat.doors_help"))


def overlay_request(fight: Fight, args: Namespace) -> HeatRequest | None:
    """An option that would change nothing is refused, so that no picture is taken for what it is not."""
    for option, kinds in (("at", TAKES_HEX), ("token", TAKES_TOKEN), ("side", TAKES_SIDE)):
        if getattr(args, option) is not None and args.overlay not in kinds:
            raise HexfireError(msg("heat.needs_overlay", option=f"--{option}", kinds=kinds))
    if args.overlay is None:
        return None
    if args.view == "table":
        raise HexfireError(msg("heat.not_on_table"))
    return HeatRequest(
        args.overlay,
        None if args.at is None else hex_on(fight.board.grid, args.at),
        None if args.token is None else token_named(fight, args.token).id,
        None if args.side is None else side_named(fight.sides, args.side, "--side"),
    )
