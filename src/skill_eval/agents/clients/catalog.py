"""What is known of each client without loading its module."""

from typing import NamedTuple

from skill_eval.agents.providers.endpoints import PROVIDERS


class ClientFacts(NamedTuple):
    title: str
    package: str  # on npm
    providers: tuple[str, ...]  # of the models that it can run
    default_model: str
    needs_shell: bool = False  # it has no other way to read a file or a skill

    @property
    def how_to_install(self) -> str:
        return f"Run `npm install -g {self.package}`."

    @property
    def without_shell(self) -> str:
        return f"{self.title} reads files and skills only with a shell. Add --allow-shell."


# By the name of the agent, which is also that of its program and its module.
CLIENTS = {
    "codex": ClientFacts(
        "Codex", "@openai/codex", ("openai", "generic"), "openai.gpt-6.1-sol", needs_shell=True
    ),
    "gemini": ClientFacts(
        "Gemini CLI", "@google/gemini-cli", ("google",), "google.gemini-3.8-flash"
    ),
    "opencode": ClientFacts("OpenCode", "opencode-ai", tuple(PROVIDERS), "sonnet"),
}
