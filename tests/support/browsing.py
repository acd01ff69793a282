"""Use the server's pages as a person would."""

from playwright.sync_api import expect as expect_by_default

expect = type(expect_by_default)()
expect.set_options(timeout=60_000)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose_file(page, opener, name, data):
    with page.expect_file_chooser() as chooser:
        button(page, opener).click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def add_row(page, noun, text):
    button(page, f"Add a {noun}").click()
    page.keyboard.type(text)


def rows(page):
    return [box.input_value() for box in page.locator("#drafting textarea").all()]


def fits_a_phone(page):
    page.set_viewport_size({"width": 340, "height": 700})
    return page.evaluate("document.documentElement.scrollWidth") == 340
