from game.space.door_memo import DoorMemo


def test_an_answer_found_with_a_door_shut_is_not_served_once_that_door_is_open():
    """Which doors matter to a walk depends on those that are open: one door leads on to the next."""
    memo = DoorMemo(100)
    memo.keep("walk", frozenset({1}), frozenset({1, 2}), "stopped by door 2")
    memo.keep("walk", frozenset(), frozenset({1}), "stopped by door 1")
    assert memo.get("walk", frozenset({1, 2})) is None
    assert memo.get("walk", frozenset({2})) == "stopped by door 1"


def test_answers_for_other_doors_are_kept_side_by_side():
    memo = DoorMemo(100)
    memo.keep("walk", frozenset({1}), frozenset({1, 2}), "stopped by door 2")
    memo.keep("walk", frozenset(), frozenset({1}), "stopped by door 1")
    assert memo.get("walk", frozenset({1, 3})) == "stopped by door 2"
