"""Where each provider is, and with which key: both come from the environment alone."""

import os
import re
from dataclasses import dataclass, field
from importlib.util import find_spec
from urllib.parse import urlsplit

from skill_eval.agents.protocol import AgentError

REASONING_MODEL = re.compile(r"\b(gpt-[5-9]|o[1-9]\b|codex)", re.I)  # of OpenAI's


@dataclass(frozen=True)
class Provider:
    key_variable: str
    url_variables: tuple[str, ...]  # the first that is set wins
    default_url: str
    sdk: str = "openai"
    is_hosted: bool = True  # so it needs a key, and its models call tools


PROVIDERS = {
    "anthropic": Provider(
        "ANTHROPIC_API_KEY", ("ANTHROPIC_BASE_URL",), "https://api.anthropic.com", "anthropic"
    ),
    "openai": Provider(
        "OPENAI_API_KEY", ("OPENAI_API_BASE", "OPENAI_BASE_URL"), "https://api.openai.com/v1"
    ),
    "google": Provider(
        "GOOGLE_API_KEY",
        ("GOOGLE_BASE_URL",),
        "https://generativelanguage.googleapis.com/v1beta/openai",
    ),
    "generic": Provider(
        "GENERIC_API_KEY", ("GENERIC_BASE_URL",), "http://localhost:11434/v1", is_hosted=False
    ),
}


@dataclass(frozen=True)
class Endpoint:
    provider: Provider
    url_variable: str
    url: str = field(repr=False)
    key: str = field(repr=False)

    @property
    def is_vendor(self) -> bool:
        return self.provider.is_hosted and self.url.rstrip("/") == self.provider.default_url

    @property
    def address(self) -> str:
        """The URL without the parts that may hold a credential."""
        # A password that holds a `/` makes it no URL, which is when it is most likely to be shown.
        login = "[^/]*@" if _is_web_address(self.url) else ".*@"
        return self.hide_key(re.sub(rf"(?:^(?!\w+://)|(?<=//)){login}|[?#].*", "", self.url))

    def hide_key(self, text: str) -> str:
        # A stand-in such as `x`, for a server that wants no key, is also part of many words.
        pattern = re.escape(self.key) if len(self.key) >= 8 else rf"\b{re.escape(self.key)}\b"
        return re.sub(pattern, "[key]", text) if self.key else text

    def problem(self) -> str | None:
        """Why no call could be made, and what to do about it."""
        if not find_spec(self.provider.sdk):
            extra = "[openai]" if self.provider.sdk == "openai" else ""
            remedy = f"Run `pip install 'skill-eval{extra}'`."
            return f"the {self.provider.sdk} package is not installed. {remedy}"
        if self.provider.is_hosted and not self.key:
            return f"{self.provider.key_variable} is not set. Set it to your API key."
        if not (self.key.isascii() and self.key.isprintable()):
            return f"{self.provider.key_variable} holds a character that no key has. Set it again."
        if not _is_web_address(self.url):
            return f"{self.url_variable} is not a URL. Write it like {self.provider.default_url}"
        return None

    def unreachable(self, cause: BaseException, has_begun: bool) -> AgentError:
        reason = str(cause).rstrip(".") or type(cause).__name__
        if has_begun:
            return AgentError("truncated", f"the connection broke during the reply: {reason}.")
        advice = f"Check that the server is up, and {self.url_variable}."
        return AgentError("connection", f"cannot reach {self.address}: {reason}. {advice}")

    def not_a_reply(self) -> AgentError:
        cause = f"{self.address} answered, but not with a model's reply."
        return AgentError("server", f"{cause} Check {self.url_variable}.")


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        is_whole = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return is_whole and parts.scheme in ("http", "https") and url.isprintable()


def find_endpoint(provider_name: str, api_key: str | None = None) -> Endpoint:
    provider = PROVIDERS[provider_name]
    urls = {name: os.environ.get(name, "").strip() for name in provider.url_variables}
    variable = next((name for name, url in urls.items() if url), provider.url_variables[0])
    key = api_key or os.environ.get(provider.key_variable, "")
    return Endpoint(provider, variable, urls[variable] or provider.default_url, key.strip())
