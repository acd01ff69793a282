"""Model names, prices, and choosing an agent."""

import os
import re
import subprocess
import sys

import pytest
from support.shipping import require_tool

from skill_eval.agents.models import DEFAULT_MODEL, resolve_model
from skill_eval.agents.protocol import AgentSettings, Price
from skill_eval.agents.providers.endpoints import find_endpoint
from skill_eval.agents.registry import api_problem, check_agent, create_agent, default_agent
from skill_eval.base.errors import SkillEvalError

ALIASES = {"fast": "haiku.low", "local": "generic.llama3.2:3b", "opus": "openai.o3"}


@pytest.mark.parametrize(
    ("name", "provider", "model_id", "effort"),
    [
        (DEFAULT_MODEL, "anthropic", "claude-sonnet-5-6", None),
        ("sonnet.high", "anthropic", "claude-sonnet-5-6", "high"),
        ("anthropic.haiku", "anthropic", "claude-haiku-5-5", None),
        ("anthropic.haiku.max", "anthropic", "claude-haiku-5-5", "max"),
        ("claude-opus-4-8.low", "anthropic", "claude-opus-4-8", "low"),
        ("anthropic.us.anthropic.claude-x-v1:0", "anthropic", "us.anthropic.claude-x-v1:0", None),
        ("openai.gpt-4.1", "openai", "gpt-4.1", None),
        ("openai.gpt-5.5.none", "openai", "gpt-5.5", "none"),
        ("google.gemini-2.5-pro", "google", "gemini-2.5-pro", None),
        ("generic.hf.co/a/B-1.5:Q4_K", "generic", "hf.co/a/B-1.5:Q4_K", None),
        ("generic.high", "generic", "high", None),
        ("generic.haiku", "generic", "haiku", None),
        ("fast", "anthropic", "claude-haiku-5-5", "low"),
        ("fast.high", "anthropic", "claude-haiku-5-5", "high"),
        ("local", "generic", "llama3.2:3b", None),
        ("opus", "openai", "o3", None),
        ("anthropic.opus", "anthropic", "claude-opus-5-6", None),
    ],
)
def test_a_name_gives_provider_id_and_effort(name, provider, model_id, effort):
    model = resolve_model(name, ALIASES)
    assert (model.name, model.provider, model.id) == (name, provider, model_id)
    assert model.effort == effort


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("sonet", "Did you mean `sonnet`?"),
        ("Haiku", "Did you mean `haiku`?"),
        ("gpt-4.1", "Did you mean `openai.gpt-4.1`?"),
        ("opnai.o3", "Did you mean `openai.o3`?"),
        ("openai/o3", "Did you mean `openai.o3`?"),
        ("ollama.llama3", "PROVIDER.MODEL"),
        ("sonnet.hihg", "Did you mean `high`?"),
        ("sonnet.none", "Claude has no effort `none`"),
        ("openai.", "PROVIDER.MODEL"),
        ("openai.gpt 5", "PROVIDER.MODEL"),
        ("", "PROVIDER.MODEL"),
        ("ping", "ping -> pong -> ping"),
    ],
)
def test_a_bad_name_gets_advice(name, advice):
    with pytest.raises(SkillEvalError, match=re.escape(advice)):
        resolve_model(name, {"ping": "pong", "pong": "ping"})


def test_an_alias_may_pin_the_provider_of_its_own_name():
    assert resolve_model("haiku", {"haiku": "anthropic.haiku"}).id == "claude-haiku-5-5"


def test_a_price_is_the_users_else_the_listed_one_else_none():
    own = Price(7, 9)
    assert all(resolve_model(name).price for name in ("haiku", "sonnet", "opus", "openai.gpt-5"))
    assert resolve_model("sonnet.high").price == Price(2, 10, 0.1, 2.5)
    for key in ("sonnet.high", "sonnet", "claude-sonnet-5-6", "anthropic.claude-sonnet-5-6"):
        assert resolve_model("sonnet.high", prices={key: own}).price == own
    assert resolve_model("claude-sonnet-99").price is None
    assert resolve_model("generic.gpt-5").price is None


@pytest.mark.usefixtures("model_environment")
class TestChoosingAnAgent:
    def test_claude_is_the_default_if_it_is_there_and_the_model_is_its_own(self, monkeypatch):
        monkeypatch.setenv("PATH", os.path.dirname(require_tool("claude")))
        names = ("sonnet", "openai.o3", "anthropic.smollm2", "generic.claude-x")
        assert [default_agent(resolve_model(name)) for name in names] == ["claude"] + ["api"] * 3
        monkeypatch.setenv("PATH", "")
        assert default_agent(resolve_model("sonnet")) == "api"

    @pytest.mark.parametrize(
        ("agent", "model", "variables", "advice"),
        [
            ("cluade", "sonnet", {}, "Did you mean `claude`?"),
            ("claude", "openai.o3", {}, "Use `--agent api`"),
            ("claude", "sonnet", {"PATH": ""}, "`claude` is not on PATH"),
            ("api", "sonnet", {"ANTHROPIC_API_KEY": " "}, "ANTHROPIC_API_KEY is not set"),
            ("api", "google.x", {"GOOGLE_API_KEY": ""}, "GOOGLE_API_KEY is not set"),
            ("api", "openai.x", {"OPENAI_API_KEY": "two\nlines"}, "OPENAI_API_KEY holds a char"),
            ("api", "generic.x", {"GENERIC_BASE_URL": "localhost:1"}, "BASE_URL is not a URL"),
            ("api", "sonnet", {"HTTPS_PROXY": "odd://proxy.example"}, "proxy or certificate"),
            ("api", "generic.x", {"GENERIC_BASE_URL": "http://[::1"}, "BASE_URL is not a URL"),
        ],
    )
    # The SDK's half-built client fails in its destructor.
    @pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
    def test_what_cannot_work_is_refused(self, monkeypatch, agent, model, variables, advice):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        with pytest.raises(SkillEvalError, match=re.escape(advice)):
            create_agent(agent, AgentSettings(resolve_model(model)))

    def test_only_claude_takes_mcp_servers(self, tmp_path):
        with pytest.raises(SkillEvalError, match="--agent claude"):
            create_agent("api", AgentSettings(resolve_model("sonnet"), mcp_config=tmp_path))

    def test_a_key_is_needed_only_to_call_a_hosted_model(self, monkeypatch):
        monkeypatch.delenv("ANTHROPIC_API_KEY")
        monkeypatch.delenv("GENERIC_API_KEY")
        check_agent("api", resolve_model("sonnet"))
        assert api_problem(resolve_model("sonnet"))
        assert api_problem(resolve_model("sonnet"), api_key="given") is None
        assert api_problem(resolve_model("generic.x")) is None

    def test_a_missing_extra_is_named(self, monkeypatch):
        monkeypatch.setitem(sys.modules, "openai", None)
        assert "skill-eval[openai]" in api_problem(resolve_model("generic.x"))
        assert api_problem(resolve_model("sonnet")) is None

    def test_openai_has_two_variables_for_its_address(self, monkeypatch, server):
        monkeypatch.setenv("OPENAI_BASE_URL", "https://gateway.example/v1")
        assert find_endpoint("openai").url == f"{server.url}/v1"
        monkeypatch.delenv("OPENAI_API_BASE")
        assert find_endpoint("openai").url == "https://gateway.example/v1"

    def test_checking_imports_no_sdk(self):
        script = (
            "import sys; from skill_eval.agents import models, registry as r;"
            "m = models.resolve_model('openai.o3');"
            "r.check_agent(r.default_agent(m), m); r.api_problem(m);"
            "print({'anthropic', 'openai', 'httpx2'} & set(sys.modules))"
        )
        assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
