"""Verbs that start a way to play."""

from typing import Annotated, Any

from hexfire.cli.changing import Seed
from hexfire.cli.tool import Context, Tool
from hexfire.fight.schema import about
from hexfire.files import bundled, encounter
from hexfire.session import opening
from hexfire.session.session import Session


class Play(Tool, kw_only=True):
    """Run a fight at a prompt, with completion and history."""

    verb = "play"
    in_play = False

    def perform(self, context: Context, more: dict[str, Any]) -> None:
        from hexfire.cli import prompt

        context.status = prompt.play(context.session)


class Demo(Tool, kw_only=True):
    """Start a bundled fight at the prompt, in a new save."""

    verb = "demo"
    needs = "nothing"
    in_play = False

    name: Annotated[str, about("Which; `hexfire examples` lists them", positional=True)] = (
        "water-tower"
    )
    seed: Seed = None

    def perform(self, context: Context, more: dict[str, Any]) -> None:
        from hexfire.cli import prompt

        source = encounter.from_bytes(bundled.encounter(self.name), self.name)
        session = Session.create(source, opening.free_path(self.name), seed=self.seed)
        print(f"Saved as {session.save.label}")
        try:
            context.status = prompt.play(session)
        finally:
            session.close()


TOOLS = (Play, Demo)
