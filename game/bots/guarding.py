"""Where to stand so that the enemy cannot reach its objective."""

from itertools import islice

from game.bots.outlook import Outlook

_DEPTH = 10  # steps from the objective within which a narrow place is looked for
_AROUND = 3  # and within which to stand if there is none


def plug_of(outlook: Outlook, zone: int) -> int:
    """Every way to the zone crosses each ring of hexes round it, so a ring that the side can fill bars them all."""
    network, guards = outlook.network(), len(outlook.friends)
    enemy = outlook.bits(outlook.memory.last_seen.values())
    rings = []
    for ring in islice(network.rings(zone), _DEPTH):
        if ring & enemy:
            break
        rings.append(ring)
    narrowest = min((ring.bit_count() for ring in rings), default=guards + 1)
    if narrowest > guards:
        return network.within(zone, _AROUND)
    plugs = [ring for ring in rings if ring.bit_count() == narrowest]
    # One token fills a corridor anywhere along it; a wider place must be filled by all in the same ring.
    return sum(plugs) if narrowest == 1 else plugs[0]
