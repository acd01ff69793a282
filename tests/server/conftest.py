import pytest
from support.models.server import ModelServer
from support.shipping import require_tool


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = require_tool("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def models():
    with ModelServer() as running:
        yield running
