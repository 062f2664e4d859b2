"""How large anything may be: one set of limits for files, forms and importers, all well above real use."""

from msgspec import Struct

from game.model.dice import Amount


class Bounds(Struct, frozen=True):
    """Both ends are allowed."""

    least: int
    most: int

    def __contains__(self, number: int) -> bool:
        return self.least <= number <= self.most

    def clamp(self, number: int) -> int:
        return max(self.least, min(self.most, number))


COLUMNS = Bounds(1, 500)
ROWS = Bounds(1, 500)
COORDINATE = 1_000_000  # hundredths of a grid unit, either side of 0
SEGMENTS = 100_000
TOKENS = 1_000
LAMPS = 2_000
ZONES = 2_000
HAZARDS = 2_000
LABELS = 5_000
DECKS = 20
LIFTS = 100
LANDINGS = Bounds(2, 20)  # of one lift
WAIVERS = 1_000
HANDOUTS = 100
HANDOUT_LENGTH = 2_000  # characters
DRAWINGS = 300
DRAWING_POINTS = 1_000
CAMPAIGN_MAPS = 500
STOCKS = 500  # lines of the party's stores
LISTED_HEXES = 1_000_000  # in all of a map's lists together, as blocks may overlap

SKILL = Bounds(-99, 99)
FORCE_VITALE = Bounds(0, 9_999)
ARMOUR = Bounds(0, 999)
MOVE = Bounds(0, 100)
SEATS = Bounds(0, 12)
RANGE = Bounds(1, 1_000)
KNOCKBACK = Bounds(0, 50)
BLAST = Bounds(0, 50)
MAGAZINE = Bounds(1, 9_999)
LAMP_RADIUS = Bounds(0, 100)
MODIFIER = Bounds(-99, 99)
ROUNDS = Bounds(1, 9_999)
DICE = Bounds(0, 20)
DIE_SIDES = Bounds(1, 100)
DAMAGE = Bounds(0, 9_999)
QUANTITY = Bounds(0, 999_999_999)
ITEMS = 100  # a token's weapons, and likewise its gear, skills and conditions
WAYPOINTS = 200  # of one route
CAST_ENTRIES = 5_000
KINDS = 100  # of wall, of terrain, and of hazard

NAME_LENGTH = 200
TEXT_LENGTH = 10_000
NESTING = 32

PIXELS = 200_000_000
RENDERED_SIDE = Bounds(16, 10_000)  # pixels
TEXT_BYTES = 16 * 2**20
PICTURE_BYTES = 256 * 2**20
UNPACKED_BYTES = 512 * 2**20  # all that one file unpacks or brings with it
SAVE_BYTES = 2 * 2**30
SAVED_ACTIONS = 1_000_000


def amount_fits(amount: Amount) -> bool:
    return amount.dice in DICE and amount.sides in DIE_SIDES and abs(amount.bonus) in DAMAGE
