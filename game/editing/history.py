"""Undo and redo: every version of the map so far, and where among them we stand."""

from game.model.scenario import Scenario


class EditHistory:
    def __init__(self, scenario: Scenario) -> None:
        self._versions = [scenario]
        self._position = 0
        self._last_topic: object = None

    @property
    def scenario(self) -> Scenario:
        return self._versions[self._position]

    def record(self, scenario: Scenario, topic: object = None) -> None:
        """Add a step of undo. Edits in a row on the same topic, such as one radius raised thrice, make one step."""
        if scenario == self.scenario:
            return
        if topic is None or topic != self._last_topic:
            self._position += 1
        self._versions[self._position :] = [scenario]
        self._last_topic = topic

    @property
    def can_undo(self) -> bool:
        return self._position > 0

    @property
    def can_redo(self) -> bool:
        return self._position < len(self._versions) - 1

    def undo(self) -> None:
        self._position -= self.can_undo
        self._last_topic = None

    def redo(self) -> None:
        self._position += self.can_redo
        self._last_topic = None
