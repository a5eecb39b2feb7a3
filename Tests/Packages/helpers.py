"""The Python helpers, as installed from the wheel, against real Playwright."""

import os
import shutil
import unittest
from unittest import mock

from imesim.playwright import IMEError, audit_ime, type_with_ime
from playwright.sync_api import sync_playwright


class Helpers(unittest.TestCase):
    def setUp(self):
        driver = self.enterContext(sync_playwright())
        browser = driver.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell"), args=["--disable-background-networking"]
        )
        self.page = browser.new_page()
        self.page.goto(os.environ["SITE"] + "/chat.html")
        self.page.evaluate("localStorage.user = 'a'")

    def test_the_confirming_enter_sends_only_in_safaris_order(self):
        field = self.page.locator("#q")
        field.fill("1")
        type_with_ime(field, "kaki{Enter}{ArrowLeft}a{Enter}", order="firefox")
        self.assertEqual(field.input_value(), "1かあき")
        type_with_ime(field, "ku{Enter}", order="safari")
        self.assertEqual(self.page.locator("li").all_inner_texts(), ["1かあくき"])

    def test_the_audit_has_the_login_and_reads_as_a_sentence(self):
        faults = audit_ime(self.page, only=["enter-submits"])["faults"]
        self.assertRegex(repr(faults), r"^\[<enter-submits in #q: after a\{Enter\}, .*\(safari\) at .*chat.html:5\. ")

    def test_what_cannot_be_done_is_said(self):
        with self.assertRaisesRegex(IMEError, "did you mean 'Enter'"):
            type_with_ime(self.page.locator("#q"), "a{Entr}")
        kind = type(self.page.context.browser.browser_type)
        with mock.patch.object(kind, "name", "webkit"), self.assertRaisesRegex(IMEError, "only Chromium"):
            audit_ime(self.page)


unittest.main()
