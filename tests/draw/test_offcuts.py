from tests.builders import H, board, fight, wall, zone
from tests.draw.pictures import camera_on, frame


def test_a_hex_keeps_its_own_light_among_walls_that_run_along_edges():
    # One wall lies on an edge of C3, and the next points straight at its centre.
    railing = wall("railing", (5, 7), (5, 5), (6, 4))
    scenes = (fight(board(6, 6, zone("dark", "C3"), *walls)) for walls in ([], [railing]))
    bare, railed = (frame(scene, camera_on(scene, H("C3")))[92:108, 92:108].mean() for scene in scenes)
    assert abs(bare - railed) < 3
