"""Full garbage collections, which take a tenth of a second in a long game, wait for a pause in play."""

import gc

# New objects before a young collection, young ones before a middle one, and those before a full one comes unasked.
_THRESHOLDS = 5000, 4, 30
_DUE = 3  # middle collections since the last full one
# Both in seconds.
_PAUSE = 2.0
_BETWEEN = 20.0


class Sweeper:
    def __init__(self) -> None:
        gc.set_threshold(*_THRESHOLDS)
        self._last_input = 0.0
        self._last_swept: float | None = None

    def follow(self, now: float, had_input: bool, is_still: bool) -> None:
        """At the end of each turn of the loop. `is_still` is for when nothing moves on the screen."""
        if self._last_swept is None:
            self._last_swept = now
        if had_input:
            self._last_input = now
        is_pause = is_still and now - self._last_input >= _PAUSE
        if is_pause and now - self._last_swept >= _BETWEEN and gc.isenabled() and gc.get_count()[2] >= _DUE:
            gc.collect()
            self._last_swept = now
