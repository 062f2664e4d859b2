"""A map with one of each secret, and the same map as if it had never had any."""

import io

from PIL import Image

PLAIN = """
format = 1
name = "Vault"
columns = 9
rows = 6
players = "crew"
picture = { file = "art/floor.png", top_left = [0, 0], bottom_right = [16, 15] }
[[labels]]
at = "C3"
text = "Hall"
[[zones]]
light = "dim"
hexes = ["A1:B2"]
ZONE
[[walls]]
kind = "door"
points = [[2, 13.5], [4, 13.5]]
LOCK
[[tokens]]
name = "Ada"
side = "crew"
at = "A5"
habilite = 3
tir = 4
combat = 3
force_vitale = 12
[[tokens]]
name = "Rex"
side = "foe"
at = "H5"
habilite = 3
tir = 4
combat = 3
force_vitale = 8
"""
WALL = '[[walls]]\nkind = "steel"\npoints = [[8.5, 0], [8.5, 15]]\n'
SECRETS = """
orders = "patrol"
group = "Xyzzy squad"
route = ["H1", "H5"]
[[tokens]]  # Xyzzy comment
name = "Xyzzy lurker"
side = "Xyzzy side"
at = "G2"
hidden = true
habilite = 3
tir = 4
combat = 3
force_vitale = 8
portrait = "art/xyzzy.png"
gear = [{ name = "torch", bright = 2 }]
[[walls]]
kind = "steel"
points = [[8.5, 0], [8.5, 5]]
[[walls]]
kind = "door"
secret = true
points = [[8.5, 5], [8.5, 8]]
[[walls]]
kind = "steel"
points = [[8.5, 8], [8.5, 15]]
[[labels]]
at = "F4"
text = "Xyzzy note"
secret = true
[[handouts]]
text = "Xyzzy handout"
picture = "art/xyzzy.png"
"""


def png(colour):
    file = io.BytesIO()
    Image.new("RGB", (32, 30), colour).save(file, "PNG")
    return file.getvalue()


def write_vault(folder, secrets=True):
    (folder / "art").mkdir(parents=True)
    (folder / "art/floor.png").write_bytes(png("grey"))
    (folder / "art/xyzzy.png").write_bytes(png("red"))
    text = PLAIN.replace("ZONE", 'name = "Xyzzy zone"' * secrets).replace("LOCK", "locked = true" * secrets)
    (path := folder / "vault.toml").write_text(text + (SECRETS if secrets else WALL))
    return path
