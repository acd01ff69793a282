"""What is known of each client without loading its module."""

from typing import NamedTuple

from skill_eval.agents.providers.endpoints import PROVIDERS


class ClientFacts(NamedTuple):
    title: str
    package: str  # on npm
    providers: tuple[str, ...]  # of the models that it can run
    default_model: str
    own_tokens: int  # of its instructions and tools, roughly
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
        "Codex", "@openai/codex", ("openai", "generic"), "openai.gpt-6.1-sol", 10_000, True
    ),
    "gemini": ClientFacts(
        "Gemini CLI", "@google/gemini-cli", ("google",), "google.gemini-3.8-flash", 9000
    ),
    "opencode": ClientFacts("OpenCode", "opencode-ai", tuple(PROVIDERS), "sonnet", 6000),
}


def not_installed(name: str) -> str:
    return f"`{name}` is not on PATH. {CLIENTS[name].how_to_install}"
