"""A map on screen, as the fight, the editor and the lab all show it."""
