"""Write plugins, and audit whether they load."""

import json

from skill_eval.audit.config import default_config
from skill_eval.audit.engine import audit_skill
from skill_eval.audit.options import AuditOptions

MANIFEST = ".claude-plugin/plugin.json"
MARKETPLACE = ".claude-plugin/marketplace.json"


def write_files(root, files):
    """Bytes and text are written as they are, and anything else as JSON."""
    for path, content in files.items():
        text = content if isinstance(content, str | bytes) else json.dumps(content, indent=2)
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(text if isinstance(text, bytes) else text.encode())
    return root


def loading_findings(root, target=None):
    options = AuditOptions(select=("PLG",), target=target)
    return audit_skill(str(root), default_config(), options, root.name).findings
