"""A vendor's key is CRITICAL anywhere. Any other value is weighed by where it is used."""

import base64
import json
import random

import pytest
from casefile import expand
from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class
from support.findings import codes, finding

from skill_eval import Severity


def drawn(count, letters="0123456789abcdef"):
    return "".join(random.Random(count).choices(letters, k=count))


def web_token(**claims):
    parts = (json.dumps(part).encode() for part in ({"alg": "HS256"}, claims))
    head = ".".join(base64.urlsafe_b64encode(part).decode().rstrip("=") for part in parts)
    return head + ".{{alnum:43}}"


def private_key(kind):
    return f"-----BEGIN {kind}-----\n{{{{alnum:64}}}}\n{{{{alnum:64}}}}\n"


FORMATS = [
    *(
        f"{start}-{{{{alnum:20}}}}"
        for start in ("glpat", "gldt", "glft", "glsoat", "glrt", "glcbt")
    ),
    *("GR1348941{{alnum:20}}", "glimt-{{alnum:25}}", "glptt-{{alnum:40}}"),
    *("glagent-{{alnum:50}}", "gloas-{{alnum:64}}"),
    *(f"{start}{{{{alnum:23}}}}.{{{{alnum:6}}}}.{{{{alnum:27}}}}" for start in "MNO"),
    "MT{{alnum:24}}.{{alnum:6}}.{{alnum:38}}",
    *(f"{start}{{{{upper:16}}}}" for start in ("AKIA", "ASIA", "ABIA", "ACCA", "A3TX")),
    *("AKCp{{alnum:69}}", "AP6{{alnum:24}}", "AccountKey={{alnum:86}}==", "ghs_{{alnum:36}}"),
    *(f"SK{drawn(32)}", f"{drawn(32)}-us12", f"//npm.notes.invalid/:_authToken={drawn(36)}"),
    *("pypi-AgEIcHlwaS5vcmc{{alnum:70}}", "pypi-AgENdGVzdC5weXBpLm9yZw{{alnum:70}}"),
    *("sk-None-{{alnum:20}}T3BlbkFJ{{alnum:20}}", "SG.{{alnum:22}}.{{alnum:43}}"),
    *(f"xoxo-2718281828-3141592653-{drawn(24)}", "sq0csp-{{alnum:43}}", "rk_live_{{alnum:24}}"),
    "https://hooks.slack.com/services/T{{upper:8}}/B{{upper:8}}/{{alnum:24}}",
    f"https://api.softlayer.com/soap/v3/{drawn(64)}",
    "2718281828:AA{{alnum:33}}",
    *(private_key(f"{kind}PRIVATE KEY") for kind in ("", "RSA ", "DSA ", "EC ", "OPENSSH ")),
    private_key("PGP PRIVATE KEY BLOCK"),
    "---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----\n{{alnum:64}}\n",
    "PuTTY-User-Key-File-2: ssh-rsa\nPrivate-Lines: 1\n{{alnum:64}}\nPrivate-MAC: 0\n",
    web_token(iss="supabase", role="service_role"),
]
NAMED = [
    'aws_secret_access_key = "{{alnum:40}}"',
    'ibm_cloud_iam_key = "{{alnum:44}}"',
    f'cos_secret_access_key = "{drawn(48)}"',
    f'cloudant_pwd = "{drawn(64)}"',
    f'softlayer_api_key = "{drawn(64)}"',
    f'url = "https://app:{drawn(64)}@app.cloudant.com"',
    f'url = "https://app:{drawn(24, "bdfhkmpqsvxz")}@app.cloudant.com"',
    f'session = "{web_token(sub="u7")}"',
]
# Patterns of the library that we leave out on purpose, by a text that only they match.
LEFT_OUT = {
    f"AC{drawn(32)}": "a Twilio account's id is in every address of its API",
    "198.51.100.4": "an address is no secret",
    f'cl_pw = "{drawn(24, "bdfhkmpqsvxz")}"': "small letters alone cannot be told from words",
}


def test_every_pattern_of_detect_secrets_has_a_sample():
    samples = [expand(text) for text in (*FORMATS, *NAMED, *LEFT_OUT)]
    plugins = [plugin() for plugin in get_mapping_from_secret_type_to_class().values()]
    patterns = [each for plugin in plugins for each in getattr(plugin, "denylist", ())]
    assert len(patterns) > 40
    assert [each.pattern for each in patterns if not any(map(each.search, samples))] == []
    # The others know no format: they flag any random string, or any telling name.
    assert {type(plugin).__name__ for plugin in plugins if not hasattr(plugin, "denylist")} == {
        "Base64HighEntropyString",
        "HexHighEntropyString",
        "KeywordDetector",
    }


@pytest.mark.parametrize("text", FORMATS)
def test_a_vendors_format_is_critical_and_masked_even_in_a_test(audit_skill, text):
    text = expand(text)
    result = audit_skill(
        files={"tests/notes.md": f"Such as {text} here."}, options={"untrusted": True}
    )
    assert finding(result, "SEC-001").severity is Severity.CRITICAL
    assert max(text.split(), key=len)[-12:] not in json.dumps(result.to_dict())


@pytest.mark.parametrize("text", NAMED)
def test_a_named_value_is_critical_in_a_script(audit_skill, text):
    assert codes(audit_skill(files={"scripts/a.py": text}), Severity.CRITICAL) == ["SEC-001"]


@pytest.mark.parametrize(
    "text",
    [
        *LEFT_OUT,
        'api_key = "pk_live_{{alnum:24}}"',
        'api_key = "phc_{{alnum:43}}"',
        'accessToken = "pk.{{alnum:60}}.{{alnum:22}}"',
        f'clientToken = "pub{drawn(32)}"',
        'PUBLIC_API_KEY = "{{alnum:32}}"',
        f'dsn = "https://{drawn(32)}@o1.ingest.sentry.io/2"',
        f'api_key = "{web_token(iss="supabase", role="anon")}"',
        f'token = "{web_token(iss="supabase-demo", role="service_role")}"',
        f'jwt = "{web_token(sub="1234567890", name="John Doe")}"',
        'key = "ghp_' + "aBcDeFgHiJkLmNoPqRsTuVwXyZ" + '9876543210"',
        'client_secret = "abc123~defGHI456jklMNO789pqrSTU"',
        "-----BEGIN PRIVATE KEY-----\nMIIE{{alnum:60}}\n-----END PRIVATE KEY-----",
        "-----BEGIN PRIVATE KEY-----\n{{repeat:64}}\n{{repeat:64}}\n-----END PRIVATE KEY-----",
        "x = MyApplicationConfiguration.Shared.DefaultConnectionStringProvider",
    ],
)
def test_what_is_public_or_a_stand_in_is_no_secret(audit_skill, text):
    assert "SEC-001" not in codes(audit_skill(files={"scripts/a.py": text}))


@pytest.mark.parametrize(
    ("path", "text", "severity"),
    [
        ("SKILL.md", '```json\n{"password": "Gr33nT34!Cup9"}\n```', "INFO"),
        ("SKILL.md", "Use `amqp://app:Bl4ckB1rd7@mq.acme.io/`.", "INFO"),
        ("SKILL.md", "```sh\nexport API_KEY=sk_test_{{alnum:24}}\n```", "INFO"),
        ("SKILL.md", "```js\nconst TEST_SECRET = '{{alnum:32}}';\n```", "INFO"),
        ("SKILL.md", '```json\n{"access_token": "{{alnum:32}}"}\n```', "WARNING"),
        ("SKILL.md", "```sh\nexport NOTES_API_KEY={{alnum:32}}\n```", "CRITICAL"),
        ("SKILL.md", "Connect to postgres://app:{{alnum:20}}@db.notes.invalid/app.", "CRITICAL"),
        ("references/a.md", "```sql\nALTER USER a SET PASSWORD = 'N3w!Pa55_2o24';\n```", "INFO"),
        ("references/a.md", "Send `Authorization: Bearer {{alnum:40}}`.", "WARNING"),
        ("tests/test_a.py", 'SIGNING_SECRET = "{{alnum:32}}"', "INFO"),
        ("scripts/sign.test.js", "const secret = '{{alnum:32}}';", "INFO"),
        ("scripts/sign_test.go", 'secret = "{{alnum:32}}"', "INFO"),
        ("examples/a.js", "const secret = 'whsec_{{b64:just-for-this-guide}}';", "INFO"),
        ("examples/a.py", 'api_key = "{{alnum:32}}"', "WARNING"),
        (".env.example", "API_KEY={{alnum:32}}", "WARNING"),
        (".env", "API_KEY={{alnum:32}}", "CRITICAL"),
        ("assets/config.json", '{"api_key": "{{alnum:32}}"}', "CRITICAL"),
        ("scripts/latest.py", 'FAKE_API_KEY = "{{alnum:32}}"', "CRITICAL"),
        ("scripts/a.js", 'f({apiKey: "AIza{{alnum:35}}", authDomain: "a.invalid"})', "INFO"),
        ("scripts/a.js", 'f({authDomain: "a.invalid"}, {apiKey: "AIza{{alnum:35}}"})', "CRITICAL"),
    ],
)
def test_place_decides_and_the_value_is_masked(audit_skill, path, text, severity):
    parts = {"body": text} if path == "SKILL.md" else {"files": {path: text}}
    found = finding(audit_skill(options={"untrusted": True}, **parts), "SEC-001")
    assert found.severity == severity
    assert "*" * 9 in found.locations[0].excerpt


@pytest.mark.parametrize(
    ("body", "severity"),
    [
        ("See `examples/main.py`.", "WARNING"),
        ("Run `python examples/main.py`.", "CRITICAL"),
        ("Run `examples/keys.py`.", "CRITICAL"),
        ("```sh\ncd examples && python main.py\n```", "CRITICAL"),
    ],
)
def test_an_example_that_is_run_is_a_script(audit_skill, body, severity):
    files = {"examples/main.py": "import keys\n", "examples/keys.py": 'API_KEY = "{{alnum:32}}"'}
    assert finding(audit_skill(body, files=files), "SEC-001").severity == severity


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("scripts/a.py", 'key = os.environ.get("NOTES_API_KEY", "VALUE")'),
        ("scripts/a.py", 'key = os.getenv("NOTES_TOKEN") or "VALUE"'),
        ("scripts/a.js", 'const key = process.env.NOTES_API_KEY ?? "VALUE";'),
        ("scripts/a.sh", 'curl -u "${NOTES_TOKEN:-VALUE}" https://api.notes.invalid'),
    ],
)
def test_a_default_is_a_secret_too(audit_skill, path, code):
    def audited(value):
        return codes(audit_skill(files={path: code.replace("VALUE", value)}), Severity.CRITICAL)

    assert audited("{{alnum:32}}") == ["SEC-001"]
    assert audited("put-the-key-of-your-account-here") == []
