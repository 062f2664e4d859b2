"""`hexfire export`: a map for paper, for another tabletop or for a friend."""

from argparse import Namespace
from pathlib import Path

from game.cli.frame import Parser, add_choice, add_map, bad_value, open_map, print_json, rules_of, whole_number
from game.cli.render import deck_called
from game.files.catalogue import find_map
from game.files.exporters.maps import export_map, format_of
from game.files.exporters.options import HEX_PIXELS, PAPERS, ExportOptions
from game.model.message import HexfireError, msg
from game.model.table import LEAST_HEX_MM, MOST_HEX_MM
from game.words import say, tr
from game.words.lengths import parse_mm


def add_arguments(parser: Parser) -> None:
    usual, pixels = ExportOptions(), whole_number(HEX_PIXELS.least, HEX_PIXELS.most)
    add_map(parser)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE.pdf|png|dd2vtt|zip", help=tr("export.help_output")
    )
    parser.add_argument("--secrets", action="store_true", help=tr("export.help_secrets"))
    parser.add_argument("--deck", metavar="DECK", help=tr("decks.cli_deck"))
    add_choice(parser, "--paper", PAPERS, tr("export.help_paper"), usual.paper)
    parser.add_argument("--hex", type=_length, default=usual.hex_mm, metavar="25.4mm", help=tr("export.help_hex"))
    parser.add_argument("--plan", action="store_true", help=tr("export.help_plan"))
    parser.add_argument("--party", action="store_true", help=tr("export.help_party"))
    parser.add_argument("--no-picture", action="store_true", help=tr("export.help_no_picture"))
    parser.add_argument("--pixels", type=pixels, default=usual.hex_pixels, metavar="N", help=tr("export.help_pixels"))


def _length(text: str) -> float:
    length = parse_mm(text)
    if length is None or not LEAST_HEX_MM <= length <= MOST_HEX_MM:
        raise bad_value(msg("export.a_length", least=LEAST_HEX_MM, most=MOST_HEX_MM), text)
    return length


def run(args: Namespace) -> int:
    kind, path, rules = format_of(args.output), find_map(args.map), rules_of(args)
    for option, asked in {"--plan": args.plan, "--party": args.party, "--no-picture": args.no_picture}.items():
        if asked and kind != "pdf":
            raise HexfireError(msg("export.only_for_pdf", option=option))
    if args.deck is not None and kind == "zip":
        raise HexfireError(msg("export.zip_is_whole"))
    scenario = open_map(path, rules)
    options = ExportOptions(
        secrets=args.secrets,
        deck=deck_called(scenario.board, args.deck),
        paper=args.paper,
        hex_mm=args.hex,
        backdrop=not args.no_picture,
        plan=args.plan,
        party=args.party,
        hex_pixels=args.pixels,
    )
    exported = export_map(scenario, rules, args.output, options, path)
    exported.write()
    files, notes = [*map(str, exported.files)], [*map(say, exported.notes)]
    if args.json:
        print_json({"files": files, "format": kind, "notes": notes})
    else:
        print(*(tr("export.written", file=file) for file in files), *notes, sep="\n")
    return 0
