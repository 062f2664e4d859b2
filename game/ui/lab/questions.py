"""The questions put to one test of a map, and their answers."""

from typing import Any

from game.lab.battles.results import Results
from game.lab.progress import Progress
from game.lab.questions.asking import Inquiry, Study
from game.lab.questions.how_many import Curve, Enemy, HowMany
from game.lab.questions.telling import Answers
from game.lab.questions.what_matters import Ranking, WhatMatters
from game.ui.lab.job import Job
from game.ui.shell.base import Shell

Topic = Enemy | None  # the enemy to count, or None for what matters


class Questions:
    """One is worked on at a time. Its answer fills in from another thread."""

    def __init__(self, app: Shell) -> None:
        self.app = app
        self.job: Job | None = None
        self._inquiries: dict[str | None, Inquiry[Any]] = {}  # by the enemy's name
        self._stopping = False

    @property
    def running(self) -> bool:
        return self.job is not None and self.job.running

    @property
    def answers(self) -> Answers:
        known = [inquiry.answer for inquiry in list(self._inquiries.values())]
        curves = tuple(answer for answer in known if isinstance(answer, Curve))
        return Answers(curves, next((answer for answer in known if isinstance(answer, Ranking)), None))

    def answer(self, topic: Topic) -> Curve | Ranking | None:
        inquiry = self._inquiries.get(topic.name if topic else None)
        return inquiry.answer if inquiry else None

    def ask(self, results: Results, topic: Topic) -> None:
        """Nothing is fought again for a question that has its whole answer."""
        if self.running or ((answer := self.answer(topic)) and answer.complete):
            return

        def work(progress: Progress) -> None:
            study: Study[Any] = HowMany(results, topic) if topic else WhatMatters(results)
            inquiry = self._inquiries[topic.name if topic else None] = Inquiry(study)

            def watch(share: float) -> None:
                progress(share)
                if self._stopping:
                    inquiry.stop()

            inquiry.run(progress=watch)

        self._stopping = False
        self.job = Job(self.app, work, lambda _: None, self.app.show_error)

    def stop(self) -> None:
        """Keeps the answer so far."""
        self._stopping = True
